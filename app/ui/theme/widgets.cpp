#include "ui/theme/widgets.h"

#include "core/base/text.h"
#include "ui/theme/icons.h"

#include <QAction>
#include <QBoxLayout>
#include <QTabBar>
#include <QToolButton>
#include <QTreeWidget>

namespace pixkiln {

namespace {

QBoxLayout *box(QBoxLayout::Direction direction, QWidget *parent, QMargins margins, int spacing)
{
    auto *layout = new QBoxLayout(direction, parent);
    layout->setContentsMargins(margins);
    layout->setSpacing(spacing);
    return layout;
}

} // namespace

QLabel *plainLabel(const QString &text)
{
    auto *label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QLabel *quietLabel(const QString &text)
{
    QLabel *label = plainLabel(text);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

QToolButton *actionButton(QAction *action, const QString &prefix, Qt::ToolButtonStyle style)
{
    auto *button = named(new QToolButton, prefix + u'.' + action->objectName(), action->iconText());
    button->setDefaultAction(action);
    button->setAutoRaise(true);
    button->setToolButtonStyle(style);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QToolButton *iconButton(const QString &icon, const QString &objectName, const QString &label)
{
    auto *button = named(new QToolButton, objectName, label);
    button->setIcon(lineIcon(icon));
    button->setToolTip(label);
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QTabBar *makeTabBar(const QString &objectName, const QString &title)
{
    auto *tabs = named(new QTabBar, objectName, title);
    tabs->setExpanding(false);
    tabs->setDrawBase(false);
    return tabs;
}

QTreeWidget *makeTable(const QString &objectName, const QString &title, const QStringList &columns)
{
    auto *table = named(new QTreeWidget, objectName, title);
    table->setHeaderLabels(columns);
    table->setRootIsDecorated(false);
    table->setUniformRowHeights(true);
    table->setAllColumnsShowFocus(true);
    table->setFrameShape(QFrame::NoFrame);
    table->setSelectionMode(QTreeWidget::NoSelection);
    table->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    table->setMinimumSize(140, 44);
    table->viewport()->setBackgroundRole(QPalette::Window);
    return table;
}

void setRowCount(QTreeWidget *table, int count)
{
    while (table->topLevelItemCount() > count)
        delete table->topLevelItem(count);
    while (table->topLevelItemCount() < count)
        new QTreeWidgetItem(table);
}

QBoxLayout *column(QWidget *parent, QMargins margins, int spacing)
{
    return box(QBoxLayout::TopToBottom, parent, margins, spacing);
}

QBoxLayout *row(QWidget *parent, QMargins margins, int spacing)
{
    return box(QBoxLayout::LeftToRight, parent, margins, spacing);
}

QFont scaledFont(QFont font, double factor, QFont::Weight weight)
{
    if (font.pixelSize() > 0)
        font.setPixelSize(qRound(font.pixelSize() * factor));
    else
        font.setPointSizeF(font.pointSizeF() * factor);
    font.setWeight(weight);
    return font;
}

QString plainToolTip(const QString &text)
{
    return QStringLiteral("<p style='white-space:pre-wrap'>%1</p>").arg(text.toHtmlEscaped());
}

QString plainMenuText(QString text)
{
    return text.replace(u'&', QLatin1String("&&")).replace(u'\t', u' ');
}

QString asSentence(QString text)
{
    const QString word = text.section(u' ', 0, 0);
    if (!word.isEmpty() && std::ranges::all_of(word, [](QChar character) { return character.isLetter(); }))
        text[0] = text.at(0).toUpper();
    return text;
}

QString millisecondsText(double ms)
{
    if (ms >= 1000)
        return Text::tr("%1 s").arg(QLocale().toString(ms / 1000, 'f', 1));
    return Text::tr("%1 ms").arg(QLocale().toString(ms, 'f', ms < 1 ? 2 : ms < 100 ? 1 : 0));
}

QString bytesText(qint64 bytes)
{
    return QLocale().formattedDataSize(bytes, bytes < 1'000'000 ? 0 : 1, QLocale::DataSizeSIFormat);
}

} // namespace pixkiln
