#pragma once

#include "recorder/script.h"

class QLabel;

namespace pixkiln::testkit {

/// The recorder's controls in the menu bar. They show the latest line, and how many things could not be recorded.
class RecorderBar : public QWidget
{
    Q_OBJECT

public:
    explicit RecorderBar(const Script &script);

Q_SIGNALS:
    void checkWanted();
    void finishWanted();

private:
    void showLine(const Line &line);

    QLabel *m_latest;
    QLabel *m_gaps;
    QStringList m_missing;
};

} // namespace pixkiln::testkit
