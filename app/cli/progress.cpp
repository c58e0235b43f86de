#include "cli/progress.h"

#include "cli/console.h"
#include "cli/outputs.h"
#include "cli/readback.h"
#include "core/base/text.h"
#include "platform/terminal.h"

#include <cstdio>

namespace pixkiln::cli {

Progress::Progress(qsizetype files) : m_files(files), m_onTerminal(messagesGoToTerminal())
{
    m_clock.start();
    draw();
}

Progress::~Progress()
{
    erase();
}

void Progress::setRendered(double fraction)
{
    const std::scoped_lock lock(m_mutex);
    constexpr qint64 patienceMs = 1000;
    if (m_files == 1 && m_clock.hasExpired(patienceMs)) {
        m_fraction = fraction;
        draw();
    }
}

void Progress::rendered(const Rendering &rendering, const QString &input, const QString &output)
{
    const std::scoped_lock lock(m_mutex);
    erase();
    for (const QString &notice : rendering.notices) {
        if (!m_told.contains(notice))
            tell(notice);
        m_told.insert(notice);
    }
    if (const QString &printed = rendering.printed; !printed.isEmpty())
        std::fputs((printed.endsWith('\n') ? printed : printed + '\n').toUtf8().constData(), stderr);
    for (const Readback &readback : rendering.readbacks) {
        const QString line = readbackLine(readback, m_files > 1 ? input : QString());
        std::fputs((line + '\n').toUtf8().constData(), isStandardOutput(output) ? stderr : stdout);
    }
    draw();
}

void Progress::fileDone(const QStringList &notices)
{
    const std::scoped_lock lock(m_mutex);
    erase();
    for (const QString &notice : notices)
        tell(notice);
    m_fraction = double(++m_done) / double(m_files);
    draw();
}

void Progress::fileFailed(const Error &error)
{
    const std::scoped_lock lock(m_mutex);
    erase();
    tell(error);
    m_fraction = double(++m_done) / double(m_files);
    draw();
}

void Progress::erase()
{
    if (std::exchange(m_drawn, false))
        std::fputs("\r\x1b[K", stderr);
}

void Progress::draw()
{
    if (!m_onTerminal || m_done == m_files || (m_files == 1 && m_fraction == 0))
        return;
    constexpr int cells = 20;
    QString line = QString("[%1] %2%")
                       .arg(QString(int(m_fraction * cells), '#').leftJustified(cells, '.'))
                       .arg(int(m_fraction * 100), 3);
    if (m_files > 1)
        line += Text::tr("  %1 of %2 files").arg(m_done).arg(m_files);
    if (m_fraction > 0)
        line += Text::tr("  %1 left").arg(durationText(double(m_clock.elapsed()) / 1000 * (1 / m_fraction - 1)));
    std::fputs(('\r' + line + "\x1b[K").toUtf8().constData(), stderr);
    m_drawn = true;
}

QString durationText(double seconds)
{
    const auto whole = qint64(std::ceil(seconds));
    const auto padded = [](qint64 value) { return QString::number(value % 60).rightJustified(2, '0'); };
    const QString minutes =
        whole < 3600 ? QString::number(whole / 60) : QString::number(whole / 3600) + ':' + padded(whole / 60);
    return minutes + ':' + padded(whole);
}

} // namespace pixkiln::cli
