#include "ui/dialogs/markdownview.h"

#include <QDesktopServices>
#include <QRegularExpression>
#include <QResizeEvent>
#include <QTextBlock>
#include <QTextTable>

namespace pixkiln {

namespace {

constexpr int margin = 18;

/// The name by which a link refers to a heading, as on GitHub: "add-a-filter" for "Add a filter".
QString anchorOf(const QString &heading)
{
    static const QRegularExpression punctuation("[^\\w -]", QRegularExpression::UseUnicodePropertiesOption);
    return heading.toLower().remove(punctuation).replace(u' ', u'-');
}

/// Lets `change` alter the format of each run of text or picture. It returns whether it has.
void changeFormats(QTextDocument *document, const std::function<bool(QTextCharFormat &)> &change)
{
    // Changing a format may merge runs, so the changes wait until all runs have been seen.
    QList<std::pair<QTextCursor, QTextCharFormat>> changes;
    for (QTextBlock block = document->begin(); block.isValid(); block = block.next()) {
        for (auto run = block.begin(); !run.atEnd(); ++run) {
            QTextCharFormat format = run.fragment().charFormat();
            if (!change(format))
                continue;
            QTextCursor cursor(document);
            cursor.setPosition(run.fragment().position());
            cursor.setPosition(cursor.position() + run.fragment().length(), QTextCursor::KeepAnchor);
            changes.append({cursor, format});
        }
    }
    QTextCursor edit(document);
    edit.beginEditBlock();
    for (auto &[cursor, format] : changes)
        cursor.setCharFormat(format);
    edit.endEditBlock();
}

void formatBlock(const QTextBlock &block)
{
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    if (format.headingLevel() > 0) {
        format.setTopMargin(block.position() == 0 ? 0 : 22);
        format.setBottomMargin(8);
        QTextCharFormat anchor;
        anchor.setAnchor(true);
        anchor.setAnchorNames({anchorOf(block.text())});
        cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(anchor);
    } else if (format.hasProperty(QTextFormat::BlockCodeLanguage)) {
        format.setLeftMargin(margin);
        format.setNonBreakableLines(false);
    } else if (!block.text().contains(QChar::ObjectReplacementCharacter)) {
        format.setLineHeight(115, QTextBlockFormat::ProportionalHeight);
    }
    cursor.setBlockFormat(format);
}

void formatTable(QTextTable &table, const QPalette &palette)
{
    QTextTableFormat format = table.format();
    format.setBorder(0);
    format.setBorderCollapse(true);
    format.setCellSpacing(0);
    format.setCellPadding(5);
    format.setTopMargin(6);
    format.setBottomMargin(6);
    table.setFormat(format);
    for (int row = 0; row < table.rows(); ++row) {
        for (int column = 0; column < table.columns(); ++column) {
            QTextTableCell cell = table.cellAt(row, column);
            QTextTableCellFormat ruled = cell.format().toTableCellFormat();
            ruled.setBottomBorder(1);
            ruled.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            ruled.setBottomBorderBrush(palette.mid());
            cell.setFormat(ruled);
        }
    }
}

} // namespace

MarkdownView::MarkdownView()
{
    setOpenLinks(false);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    document()->setDocumentMargin(margin);
    connect(this, &QTextBrowser::anchorClicked, this, &MarkdownView::follow);
    // Going back and forward loads a page too, so formatting cannot be left to follow().
    connect(this, &QTextBrowser::sourceChanged, this, &MarkdownView::format);
}

void MarkdownView::follow(const QUrl &link)
{
    const QUrl url = source().resolved(link);
    if (url.isLocalFile() && url.path().endsWith(u".md")) {
        setSource(url);
        scrollToAnchor(url.fragment());
    } else {
        QDesktopServices::openUrl(url);
    }
}

void MarkdownView::format()
{
    QTextCursor edit(document());
    edit.beginEditBlock();
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next())
        formatBlock(block);
    for (QTextFrame *frame : document()->rootFrame()->childFrames()) {
        if (auto *table = qobject_cast<QTextTable *>(frame))
            formatTable(*table, palette());
    }
    changeFormats(document(), [this](QTextCharFormat &format) {
        format.setForeground(palette().link());
        return !format.anchorHref().isEmpty();
    });
    fitPictures();
    edit.endEditBlock();
}

void MarkdownView::fitPictures()
{
    changeFormats(document(), [this](QTextCharFormat &format) {
        if (!format.isImageFormat())
            return false;
        const QUrl name(format.toImageFormat().name());
        const QImage picture = QImage::fromData(loadResource(QTextDocument::ImageResource, name).toByteArray());
        if (picture.isNull())
            return false;
        // The layout would scale a picture without smoothing, which makes the text in a screenshot unreadable.
        const int width = std::clamp(viewport()->width() - 2 * margin, 1, picture.width());
        const QImage fitted = picture.scaledToWidth(qRound(width * devicePixelRatioF()), Qt::SmoothTransformation);
        document()->addResource(QTextDocument::ImageResource, document()->baseUrl().resolved(name), fitted);
        format.setProperty(QTextFormat::ImageWidth, double(width));
        return true;
    });
}

void MarkdownView::resizeEvent(QResizeEvent *event)
{
    QTextBrowser::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        fitPictures();
}

void MarkdownView::changeEvent(QEvent *event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        format();
}

} // namespace pixkiln
