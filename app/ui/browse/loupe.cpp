#include "ui/browse/loupe.h"

#include "editor/browse/foldermodel.h"
#include "photos/bursts.h"
#include "ui/browse/phototext.h"
#include "ui/theme/flatstyle.h"
#include "ui/theme/widgets.h"

#include <QKeyEvent>
#include <QPainter>

#include <cmath>

namespace pixkiln {
namespace {

constexpr int captionHeight = 26;

} // namespace

Loupe::Loupe(FolderModel *folder, QWidget *parent) : QWidget(parent), m_folder(folder)
{
    named(this, "browse.loupe", tr("The photo"));
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    const auto redraw = [this] { update(); };
    connect(folder->pictures(), &PhotoPictures::changed, this, redraw);
    connect(folder->photos(), &PhotoIndex::changed, this, redraw);
    connect(folder, &FolderModel::selectionChanged, this, [this] {
        m_compared.removeIf([this](const QString &path) { return m_folder->rowOf(path) < 0; });
        if (!m_compared.isEmpty() && !m_compared.contains(m_folder->currentPath()))
            m_folder->select(m_compared.mid(0, 1));
        if (isVisible())
            m_folder->pictures()->dropRequests();
        update();
    });
}

void Loupe::setCompared(const QStringList &paths)
{
    m_compared = paths.mid(0, mostCompared);
    // A rating is for one photo at a time.
    m_folder->select({m_compared.isEmpty() || m_compared.contains(m_folder->currentPath()) ? m_folder->currentPath()
                                                                                           : m_compared.first()});
    update();
}

QStringList Loupe::shownPaths() const
{
    return !m_compared.isEmpty() || m_folder->currentPath().isEmpty() ? m_compared
                                                                      : QStringList(m_folder->currentPath());
}

bool Loupe::isComplete()
{
    return std::ranges::all_of(shownPaths(), [this](const QString &path) {
        return m_folder->pictures()->preview(path, wantedSide()).isFinal;
    });
}

QRect Loupe::paneAt(qsizetype index) const
{
    const int count = std::max(int(shownPaths().size()), 1), columns = count == 4 ? 2 : count, rows = count / columns;
    const QSize each(width() / columns, height() / rows);
    const int gap = count > 1 ? 2 : 0;
    return QRect({int(index) % columns * each.width(), int(index) / columns * each.height()}, each)
        .adjusted(gap, gap, -gap, -gap);
}

qsizetype Loupe::paneUnder(QPoint place) const
{
    qsizetype index = std::max<qsizetype>(shownPaths().size() - 1, 0);
    while (index > 0 && !paneAt(index).contains(place))
        --index;
    return index;
}

int Loupe::wantedSide() const
{
    // In steps, so that resizing the window does not decode at each pixel.
    const double side = std::max(paneAt(0).width(), paneAt(0).height()) * devicePixelRatioF();
    return m_zoom > 0 ? PhotoPictures::fullSize : int(std::ceil(side / 128)) * 128;
}

QRectF Loupe::placeOf(qsizetype index) const
{
    const QRectF room = paneAt(index).adjusted(0, 0, 0, -captionHeight);
    const QSizeF whole = m_sizes.value(shownPaths().value(index), room.size()) / devicePixelRatioF();
    const QSizeF size = m_zoom > 0 ? whole * m_zoom : whole.scaled(room.size(), Qt::KeepAspectRatio);
    const auto start = [](double middle, double view, double length, double fraction) {
        const double spare = std::max(length - view, 0.) / 2;
        return std::round(middle - length / 2 + std::clamp((0.5 - fraction) * length, -spare, spare));
    };
    return {{start(room.center().x(), room.width(), size.width(), m_center.x()),
             start(room.center().y(), room.height(), size.height(), m_center.y())},
            size};
}

void Loupe::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.fillRect(rect(), palette().dark());
    const QStringList paths = shownPaths();
    m_sizes.removeIf([&](const auto &entry) { return !paths.contains(entry.key()); });
    for (qsizetype index = 0; index < paths.size(); ++index)
        paintPane(painter, index);
    if (!m_compared.isEmpty() || paths.isEmpty())
        return;
    for (const int offset : m_zoom > 0 ? QList{1} : QList{1, 2, -1}) {
        if (const QString next = m_folder->paths().value(m_folder->rowOf(paths.first()) + offset); !next.isEmpty())
            m_folder->pictures()->preview(next, wantedSide());
    }
}

void Loupe::paintPane(QPainter &painter, qsizetype index)
{
    const QString path = shownPaths().at(index);
    const PhotoPictures::Shown shown = m_folder->pictures()->preview(path, wantedSide());
    const PhotoDetails *photo = m_folder->photos()->find(path);
    const QRect pane = paneAt(index), room = pane.adjusted(0, 0, 0, -captionHeight);
    if (shown.image.isNull() || !photo) {
        painter.setPen(palette().text().color());
        painter.drawText(room.adjusted(20, 0, -20, 0), Qt::AlignCenter | Qt::TextWordWrap, shown.problem);
        return paintCaption(painter, pane, path, {});
    }
    // Until the full picture has come, a crop's size is only a guess.
    const int longSide = std::max(photo->info.size.width(), photo->info.size.height());
    m_sizes[path] = shown.isFinal && m_zoom > 0
                        ? QSizeF(shown.image.size())
                        : QSizeF(shown.image.size()).scaled(longSide, longSide, Qt::KeepAspectRatio);

    const double density = devicePixelRatioF();
    QImage view(room.size() * density, QImage::Format_RGB32);
    view.setDevicePixelRatio(density);
    view.fill(palette().dark().color());
    const QRectF place = placeOf(index).translated(-room.topLeft());
    const double scale = place.width() * density / shown.image.width();
    const QRectF seen = place & QRectF({}, room.size());
    const QRect part =
        QRectF((seen.topLeft() - place.topLeft()) * density / scale, seen.size() * density / scale).toAlignedRect()
        & shown.image.rect();
    QPainter inner(&view);
    inner.setRenderHint(QPainter::SmoothPixmapTransform, m_zoom < 2);
    // The painter skips pixels when it shrinks a picture to less than half, which would fake sharpness.
    if (scale < 0.5)
        inner.drawImage(seen, shown.image.copy(part).scaled((seen.size() * density).toSize(), Qt::IgnoreAspectRatio,
                                                            Qt::SmoothTransformation));
    else
        inner.drawImage(place, shown.image);
    if (m_showsFocus && shown.isFinal) {
        const QRect inside = QRectF(seen.topLeft() * density, seen.size() * density).toRect().adjusted(1, 1, -1, -1);
        inner.drawImage(QRectF(QPointF(inside.topLeft()) / density, QSizeF(inside.size()) / density),
                        focusOverlay(view.copy(inside), 0xff30ff60));
    }
    inner.end();
    painter.drawImage(room.topLeft(), view);

    if (m_showsShootingData) {
        const QString text = shootingLines(*photo).join(u'\n');
        const QRect box = painter.fontMetrics().boundingRect(room.adjusted(18, 16, -18, 0), Qt::TextWordWrap, text);
        drawRounded(&painter, box.adjusted(-8, -6, 8, 6), QColor(0, 0, 0, 165));
        painter.setPen(Qt::white);
        painter.drawText(box, Qt::TextWordWrap, text);
    }
    paintCaption(painter, pane, path,
                 !shown.isFinal             ? tr("Loading…")
                 : !shown.problem.isEmpty() ? shown.problem
                 : m_zoom > 0               ? tr("%1%").arg(qRound(100 * m_zoom))
                                            : QString());
}

void Loupe::paintCaption(QPainter &painter, const QRect &pane, const QString &path, const QString &note)
{
    const PhotoDetails *photo = m_folder->photos()->find(path);
    const Burst *burst = m_folder->burstOf(path);
    QRect line(pane.left() + 10, pane.bottom() - captionHeight + 6, pane.width() - 20, 16);
    line.setLeft(line.left()
                 + drawRating(painter, line, photo ? photo->annotations : Annotations(), palette().text().color()) + 8);
    QStringList parts{path.section(u'/', -1),
                      burst && burst->sharpest == path ? tr("sharpest of %1").arg(burst->paths.size()) : QString(),
                      note};
    parts.removeAll(QString());
    painter.setPen(palette().placeholderText().color());
    painter.drawText(line, Qt::AlignRight | Qt::AlignVCenter,
                     fontMetrics().elidedText(parts.join(QStringLiteral(" · ")), Qt::ElideRight, line.width()));
    if (m_compared.size() > 1 && path == m_folder->currentPath())
        drawRounded(&painter, pane, {}, palette().color(QPalette::Active, QPalette::Highlight));
}

void Loupe::setZoom(double zoom)
{
    m_zoom = zoom;
    if (zoom == 0)
        m_folder->pictures()->dropFullSizePictures();
    update();
}

void Loupe::zoomBy(double factor, std::optional<QPointF> around)
{
    const QPointF place = around.value_or(paneAt(0).center());
    const qsizetype index = paneUnder(place.toPoint());
    const QSizeF whole = m_sizes.value(shownPaths().value(index));
    if (whole.isEmpty())
        return;
    const double fit = whole.scaled(paneAt(index).size() - QSize(0, captionHeight), Qt::KeepAspectRatio).width()
                       * devicePixelRatioF() / whole.width();
    const double now = m_zoom > 0 ? m_zoom : fit, next = std::min(now * factor, 8.);
    zoomAt(place, next <= fit && factor < 1 ? 0 : (now - 1) * (next - 1) < 0 ? 1 : next);
}

/// Keeps what lies at `place` there.
void Loupe::zoomAt(QPointF place, double zoom)
{
    const qsizetype index = paneUnder(place.toPoint());
    const QRectF before = placeOf(index);
    setZoom(zoom);
    const QSizeF after = placeOf(index).size();
    const QPointF in = place - before.topLeft(),
                  away = place - QRectF(paneAt(index).adjusted(0, 0, 0, -captionHeight)).center();
    m_center = {in.x() / before.width() - away.x() / after.width(),
                in.y() / before.height() - away.y() / after.height()};
    pan({});
}

void Loupe::pan(QPointF pixels)
{
    const QSizeF size = placeOf(0).size(), room = paneAt(0).size() - QSize(0, captionHeight);
    const auto moved = [](double fraction, double by, double length, double view) {
        const double margin = std::min(view / length / 2, 0.5);
        return std::clamp(fraction + by / length, margin, 1 - margin);
    };
    m_center = {moved(m_center.x(), pixels.x(), size.width(), room.width()),
                moved(m_center.y(), pixels.y(), size.height(), room.height())};
    update();
}

void Loupe::setShowsFocus(bool shown)
{
    m_showsFocus = shown;
    update();
}

void Loupe::setShowsShootingData(bool shown)
{
    m_showsShootingData = shown;
    update();
}

void Loupe::step(int offset)
{
    const QStringList &paths = m_compared.isEmpty() ? m_folder->paths() : m_compared;
    if (!paths.isEmpty())
        m_folder->select(
            {paths.at(std::clamp<qsizetype>(paths.indexOf(m_folder->currentPath()) + offset, 0, paths.size() - 1))});
}

void Loupe::keyPressEvent(QKeyEvent *event)
{
    const int key = event->key();
    const QPoint way((key == Qt::Key_Right) - (key == Qt::Key_Left), (key == Qt::Key_Down) - (key == Qt::Key_Up));
    if (!way.isNull() && event->modifiers().testFlag(Qt::ShiftModifier))
        pan(way * 120);
    else if (!way.isNull())
        step(way.x() + way.y());
    else if (key == Qt::Key_Home || key == Qt::Key_End)
        step((key == Qt::Key_Home ? -1 : 1) * m_folder->rowCount());
    else if (key == Qt::Key_Space || key == Qt::Key_Z)
        setZoom(m_zoom > 0 ? 0 : 1);
    else
        QWidget::keyPressEvent(event);
}

void Loupe::mousePressEvent(QMouseEvent *event)
{
    m_pointer = event->position();
    m_folder->select({shownPaths().value(paneUnder(event->pos()))});
}

void Loupe::mouseMoveEvent(QMouseEvent *event)
{
    pan(std::exchange(m_pointer, event->position()) - event->position());
}

void Loupe::mouseDoubleClickEvent(QMouseEvent *event)
{
    zoomAt(event->position(), m_zoom > 0 ? 0 : 1);
}

void Loupe::wheelEvent(QWheelEvent *event)
{
    zoomBy(std::pow(1.4, event->angleDelta().y() / 120.), event->position());
}

void Loupe::hideEvent(QHideEvent *)
{
    m_folder->pictures()->dropFullSizePictures();
}

} // namespace pixkiln
