#include "ui/controls/control.h"
#include "ui/prompts/prompts.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QDir>
#include <QFileInfo>
#include <QJsonArray>
#include <QLineEdit>
#include <QListWidget>
#include <QPointer>
#include <QToolButton>

namespace pixkiln {

namespace {

class FileControl : public Control
{
public:
    FileControl(const Parameter &parameter, const QString &name) : Control(parameter, name)
    {
        addCaptionRow();
        m_path = part(new ValueEdit, QStringLiteral("value"));
        m_path->setPlaceholderText(parameter.type == Parameter::Type::Lut ? tr("No table") : tr("No picture"));
        QToolButton *browse = part(iconButton(QStringLiteral("open"), {}, tr("Choose a file…")),
                                   QStringLiteral("browse"), tr("Choose a file"));
        m_clear = part(iconButton(QStringLiteral("close"), {}, tr("Use no file")), QStringLiteral("clear"),
                       tr("Use no file"));
        QBoxLayout *line = row(nullptr, {}, 2);
        line->addWidget(m_path, 1);
        line->addWidget(browse);
        line->addWidget(m_clear);
        rows()->addLayout(line);
        setFocusProxy(m_path);

        connect(m_path, &QLineEdit::editingFinished, this, [this] {
            const QString typed = QDir::fromNativeSeparators(m_path->text());
            if (m_path->isModified())
                commit(typed.isEmpty() ? typed : QFileInfo(typed).absoluteFilePath());
        });
        connect(browse, &QToolButton::clicked, this, [this] {
            askForFiles(this, this->parameter(), value().toString(),
                        [this](const QStringList &paths) { commit(paths.first()); });
        });
        connect(m_clear, &QToolButton::clicked, this, [this] { commit(QString()); });
        setValue(parameter.defaultValue);
    }

private:
    void showValue() override
    {
        m_path->setText(QDir::toNativeSeparators(value().toString()));
        m_clear->setEnabled(!value().toString().isEmpty());
    }

    QLineEdit *m_path;
    QToolButton *m_clear;
};

class FileListControl : public Control
{
public:
    FileListControl(const Parameter &parameter, const QString &name) : Control(parameter, name)
    {
        QBoxLayout *line = addCaptionRow();
        line->setSpacing(0);
        const auto addButton = [&](const char *icon, const char *id, const QString &label, auto action) {
            QToolButton *button = part(iconButton(QLatin1String(icon), {}, label), QLatin1String(id), label);
            connect(button, &QToolButton::clicked, this, action);
            line->addWidget(button);
            return button;
        };
        setFocusProxy(addButton("plus", "add", tr("Add pictures…"), [this] { add(); }));
        m_earlier = addButton("up", "earlier", tr("Move up"), [this] { moveBy(-1); });
        m_later = addButton("down", "later", tr("Move down"), [this] { moveBy(1); });
        m_remove = addButton("close", "remove", tr("Remove"), [this] { remove(); });

        m_list = part(new QListWidget, QStringLiteral("value"));
        m_list->setFixedHeight(4 * std::max(fontMetrics().height() + 4, 22) + 4);
        m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        m_list->setTextElideMode(Qt::ElideMiddle);
        rows()->addWidget(m_list);
        connect(m_list, &QListWidget::currentRowChanged, this, &FileListControl::showButtons);
        setValue(parameter.defaultValue);
    }

private:
    void showValue() override
    {
        const int current = m_list->currentRow();
        m_list->clear();
        for (const QString &path : toPaths(value())) {
            auto *item = new QListWidgetItem(QFileInfo(path).fileName(), m_list);
            item->setToolTip(plainToolTip(QDir::toNativeSeparators(path)));
        }
        m_list->setCurrentRow(std::min(current, m_list->count() - 1));
        showButtons();
    }

    void showButtons()
    {
        const int current = m_list->currentRow();
        m_earlier->setEnabled(current > 0);
        m_later->setEnabled(current >= 0 && current < m_list->count() - 1);
        m_remove->setEnabled(current >= 0);
    }

    void add()
    {
        askForFiles(this, parameter(), toPaths(value()).value(0),
                    [this](const QStringList &paths) { commit(QJsonArray::fromStringList(toPaths(value()) + paths)); });
    }

    void moveBy(int places)
    {
        QStringList paths = toPaths(value());
        const int from = m_list->currentRow();
        paths.move(from, from + places);
        commit(QJsonArray::fromStringList(paths));
        m_list->setCurrentRow(from + places);
    }

    void remove()
    {
        QJsonArray paths = value().toArray();
        paths.removeAt(m_list->currentRow());
        commit(paths);
    }

    QListWidget *m_list;
    QToolButton *m_earlier, *m_later, *m_remove;
};

} // namespace

void askForFiles(QWidget *parent, const Parameter &parameter, const QString &near,
                 const std::function<void(const QStringList &)> &chosen)
{
    const QString kinds = parameter.type == Parameter::Type::Lut
                              ? Control::tr("Color look-up tables (*.cube *.CUBE *.3dl *.3DL);;HaldCLUT pictures "
                                            "(*.png *.PNG *.tif *.TIF *.tiff);;All files (*)")
                              : pictureFilter();
    const QString folder = near.isEmpty() ? QString() : QFileInfo(near).path();
    // The file dialog runs an event loop, during which the form may be deleted.
    const QPointer<QWidget> asking = parent;
    Prompts &prompts = Prompts::of(*parent);
    QStringList paths = parameter.type == Parameter::Type::ImageList
                            ? prompts.openFiles(parent->window(), parameter.label, folder, kinds)
                            : QStringList(prompts.openFile(parent->window(), parameter.label, folder, kinds));
    paths.removeAll(QString());
    if (asking && !paths.isEmpty())
        chosen(paths);
}

Control *makeFileControl(const Parameter &parameter, const QString &name)
{
    return new FileControl(parameter, name);
}

Control *makeFileListControl(const Parameter &parameter, const QString &name)
{
    return new FileListControl(parameter, name);
}

} // namespace pixkiln
