#pragma once

#include <QString>

#include <atomic>

namespace pixkiln::testkit {

/// While this object exists, it suppresses the offscreen platform's "does not support" warnings, which every menu and
/// dialog causes.
class QuietPlatform
{
public:
    QuietPlatform()
    {
        s_next = qInstallMessageHandler(nullptr);
        qInstallMessageHandler(filter);
    }
    ~QuietPlatform() { qInstallMessageHandler(s_next); }
    Q_DISABLE_COPY_MOVE(QuietPlatform)

private:
    static void filter(QtMsgType type, const QMessageLogContext &context, const QString &text)
    {
        if (!text.startsWith(u"This plugin does not support "))
            s_next.load()(type, context, text);
    }

    static inline std::atomic<QtMessageHandler> s_next;
};

} // namespace pixkiln::testkit
