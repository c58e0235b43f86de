#include "ui/theme/icons.h"

#include "platform/files.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace pixkiln {

namespace {

class LineIconEngine : public QIconEngine
{
public:
    LineIconEngine(QString name, const QColor &color) : m_name(std::move(name)), m_color(color) {}

    QIconEngine *clone() const override { return new LineIconEngine(m_name, m_color); }

    void paint(QPainter *painter, const QRect &rect, QIcon::Mode mode, QIcon::State state) override
    {
        const int side = std::min(rect.width(), rect.height());
        QRect square(0, 0, side, side);
        square.moveCenter(rect.center());
        painter->drawPixmap(square, pixmap(square.size() * painter->device()->devicePixelRatioF(), mode, state));
    }

    QPixmap pixmap(const QSize &size, QIcon::Mode mode, QIcon::State state) override
    {
        const QString color = colorFor(mode, state).name();
        const QString key = QStringLiteral("icon/%1/%2/%3x%4").arg(m_name, color).arg(size.width()).arg(size.height());
        QPixmap drawn;
        if (size.isEmpty() || QPixmapCache::find(key, &drawn))
            return drawn;
        drawn = QPixmap(size);
        drawn.fill(Qt::transparent);
        if (QFile file(dataPath(QStringLiteral("icons/%1.svg").arg(m_name))); file.open(QIODevice::ReadOnly)) {
            QPainter painter(&drawn);
            QSvgRenderer svg(file.readAll().replace("currentColor", color.toLatin1()));
            svg.setAspectRatioMode(Qt::KeepAspectRatio);
            svg.render(&painter);
        }
        QPixmapCache::insert(key, drawn);
        return drawn;
    }

private:
    QColor colorFor(QIcon::Mode mode, QIcon::State state) const
    {
        const QPalette palette = QApplication::palette();
        if (mode == QIcon::Disabled)
            return palette.color(QPalette::Disabled, QPalette::Text);
        if (m_color.isValid())
            return m_color;
        return palette.color(QPalette::Active, state == QIcon::On ? QPalette::Link : QPalette::Text);
    }

    QString m_name;
    QColor m_color;
};

} // namespace

QIcon lineIcon(const QString &name, const QColor &color)
{
    return QIcon(new LineIconEngine(name, color));
}

} // namespace pixkiln
