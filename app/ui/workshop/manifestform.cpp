#include "ui/workshop/manifestform.h"

#include "core/base/jsontext.h"
#include "core/base/text.h"
#include "core/plugin/parameter.h"
#include "editor/workshop/jsonedit.h"
#include "editor/workshop/parameteredit.h"
#include "editor/workshop/pluginfiles.h"
#include "ui/controls/numberfield.h"
#include "ui/theme/widgets.h"

#include <QFormLayout>
#include <QJsonArray>
#include <QJsonDocument>
#include <QPushButton>

namespace pixkiln {

namespace {

enum Number { Least, Usual, Most };

QJsonObject parsed(const QString &text)
{
    return QJsonDocument::fromJson(text.toUtf8()).object();
}

bool isSlider(const QJsonObject &parameter)
{
    return QStringList{"int", "float", "length", "angle"}.contains(parameter["type"].toString());
}

/// What the slider spans, and where it starts.
std::array<double, 3> numbersOf(const QJsonObject &parameter)
{
    const double usualLimit = parameter["type"] == "angle" ? 360 : 0;
    return {parameter["softMin"].toDouble(parameter["min"].toDouble(-usualLimit)), parameter["default"].toDouble(),
            parameter["softMax"].toDouble(parameter["max"].toDouble(usualLimit))};
}

/// Sets the slider's minimum, default or maximum. The other two are adjusted if necessary, so that the manifest stays
/// valid.
QString withNumber(QString manifest, int index, Number which, double number)
{
    const QJsonObject parameter = parsed(manifest)["parameters"][index].toObject();
    const bool whole = parameter["type"] == "int" || parameter["whole"].toBool();
    const std::array<double, 3> old = numbersOf(parameter);
    std::array<double, 3> numbers = old;
    number = numbers.at(which) = whole ? std::round(number) : number;
    for (int i = 0; i < 3; ++i)
        numbers.at(i) = i < which ? std::min(numbers.at(i), number) : std::max(numbers.at(i), number);

    const auto set = [&](const char *key, const QJsonValue &value) {
        manifest = withMember(manifest, {"parameters", index}, key, value);
    };
    set("default", numbers[Usual]);
    if (which == Least || numbers[Least] != old[Least]) {
        set("min", numbers[Least]);
        set("softMin", QJsonValue::Undefined);
    }
    if (which == Most || numbers[Most] != old[Most]) {
        set("max", numbers[Most]);
        set("softMax", QJsonValue::Undefined);
    }
    return manifest;
}

} // namespace

ManifestForm::ManifestForm(PluginFiles *files) : m_files(files)
{
    named(this, "workshop.form", tr("Settings of the plugin"));
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    // Queued, because the change may come from a field that is losing the focus, which refresh() may delete.
    connect(files, &PluginFiles::changed, this, &ManifestForm::refresh, Qt::QueuedConnection);
}

void ManifestForm::showEvent(QShowEvent *)
{
    refresh();
}

void ManifestForm::refresh()
{
    if (!isVisible())
        return;
    const QJsonObject manifest = m_files->isBare() ? QJsonObject() : parsed(m_files->text(PluginFiles::manifest));
    QStringList shape{m_files->path(), QString::number(int(manifest.isEmpty()))};
    for (const auto &parameter : manifest["parameters"].toArray())
        shape << parameter.toObject().value("id").toString() << parameter.toObject().value("type").toString();
    if (std::exchange(m_shape, shape) != shape)
        build(manifest);
    for (const auto &fill : std::as_const(m_fillers))
        fill(manifest);
}

void ManifestForm::build(const QJsonObject &manifest)
{
    m_fillers.clear();
    auto *page = new QWidget;
    QBoxLayout *layout = column(page, {12, 10, 12, 10}, 8);
    if (manifest.isEmpty()) {
        QLabel *note =
            quietLabel(m_files->isBare() ? tr("A bare kernel’s settings are guessed. Make it a plugin to change them.")
                                         : tr("Fix plugin.json to see its settings here."));
        note->setWordWrap(true);
        layout->addWidget(note);
        layout->addStretch();
        return setWidget(page);
    }

    auto *grid = new QGridLayout;
    grid->setSpacing(6);
    const QList<std::pair<QString, QString>> texts{{"name", tr("Name")},
                                                   {"id", tr("Id")},
                                                   {"category", tr("Category")},
                                                   {"version", tr("Version")},
                                                   {"author", tr("Author")},
                                                   {"license", tr("License")},
                                                   {"description", tr("Description")}};
    for (int i = 0; i < texts.size(); ++i) {
        const QString key = texts.at(i).first;
        QLineEdit *field = addField(
            key, texts.at(i).second, [key](const QJsonObject &now) { return now[key].toString(); },
            [key](const QString &text, const QString &typed) { return withMember(text, {}, key, typed); });
        if (key == u"license")
            field->setPlaceholderText(tr("such as MIT"));
        grid->addWidget(plainLabel(texts.at(i).second), i / 2, i % 2 * 2);
        grid->addWidget(field, i / 2, i % 2 * 2 + 1, 1, i + 1 == texts.size() ? 3 : 1);
    }
    layout->addLayout(grid);

    const QJsonArray parameters = manifest["parameters"].toArray();
    layout->addWidget(makeHeading(tr("Parameters")));
    if (manifest.contains("shader")) {
        QLabel *note = quietLabel(
            tr("A shader’s controls come from its own text. Declare a uniform or an input there to add one."));
        note->setWordWrap(true);
        layout->addWidget(note);
    } else {
        auto *rows = new QGridLayout;
        rows->setSpacing(6);
        const QStringList titles{tr("Id"), tr("Label"), tr("From"), tr("Default"), tr("To")};
        for (int i = 0; i < titles.size() && !parameters.isEmpty(); ++i) {
            rows->addWidget(quietLabel(titles.at(i)), 0, i);
            rows->setColumnStretch(i, i < 2 ? 2 : 1);
        }
        for (int i = 0; i < parameters.size(); ++i)
            addParameter(rows, i, parameters[i].toObject());
        layout->addLayout(rows);

        auto *types = named(new ChoiceBox, "workshop.newType", tr("Type of a new parameter"));
        types->addItems(parameterTypeNames());
        types->setCurrentText("float");
        auto *add = named(new QPushButton(tr("Add parameter")), "workshop.addParameter", tr("Add parameter"));
        connect(add, &QPushButton::clicked, this, [this, types] {
            change([&](const QString &text) { return withNewParameter(text, types->currentText()); });
        });
        QBoxLayout *line = row(nullptr, {}, 6);
        line->addWidget(types, 1);
        line->addWidget(add);
        layout->addLayout(line);
    }
    layout->addStretch();
    setWidget(page);
}

void ManifestForm::change(const std::function<QString(const QString &)> &edit)
{
    m_files->setText(PluginFiles::manifest, edit(m_files->text(PluginFiles::manifest)));
    Q_EMIT saveRequested();
}

void ManifestForm::addParameter(QGridLayout *grid, int index, const QJsonObject &parameter)
{
    const QString id = parameter["id"].toString(), name = "slider." + id + u'.';
    const int line = grid->rowCount();
    const auto memberOf = [index](const QJsonObject &now, const char *key) { return now["parameters"][index][key]; };
    QLineEdit *idField = addField(
        name + "id", tr("Id of %1").arg(id), [=](const QJsonObject &now) { return memberOf(now, "id").toString(); },
        [index](const QString &text, const QString &typed) { return withParameterRenamed(text, index, typed); });
    idField->setToolTip(parameter["type"].toString());
    grid->addWidget(idField, line, 0);
    QLineEdit *label = addField(
        name + "label", tr("Label of %1").arg(id),
        [index](const QJsonObject &now) { return now["parameters"][index]["label"].toString(); },
        [index](const QString &text, const QString &typed) {
            return withMember(text, {"parameters", index}, "label",
                              typed.isEmpty() ? QJsonValue(QJsonValue::Undefined) : typed);
        });
    label->setPlaceholderText(asSentence(QString(id).replace(u'_', u' ')));
    grid->addWidget(label, line, 1);

    const auto readDefault = [=](const QJsonObject &now) {
        const QJsonValue value = memberOf(now, "default");
        return value.isString() || value.isUndefined() ? value.toString() : jsonText(value);
    };
    const auto readChoices = [=](const QJsonObject &now) {
        QStringList ids;
        for (const auto &choice : memberOf(now, "choices").toArray())
            ids << choice.toString(choice.toObject().value("id").toString());
        return ids.join(", ");
    };
    const bool isChoice = parameter["type"] == "choice";
    if (isSlider(parameter)) {
        addNumbers(grid, line, index, id);
    } else {
        grid->addWidget(
            addField(name + "default", tr("Default of %1").arg(id), readDefault,
                     [index](const QString &text, const QString &typed) { return withDefault(text, index, typed); }),
            line, 2, 1, 3);
    }
    auto *remove = named(new QPushButton(tr("Remove")), "workshop." + name + "remove", tr("Remove %1").arg(id));
    connect(remove, &QPushButton::clicked, this, [this, index] {
        change([index](const QString &text) { return withItemRemoved(text, "parameters", index); });
    });
    grid->addWidget(remove, line, 5);
    if (isChoice) {
        grid->addWidget(quietLabel(tr("Choices")), line + 1, 0, Qt::AlignRight);
        grid->addWidget(
            addField(name + "choices", tr("Choices of %1").arg(id), readChoices,
                     [index](const QString &text, const QString &typed) { return withChoices(text, index, typed); }),
            line + 1, 1, 1, 4);
    }
}

void ManifestForm::addNumbers(QGridLayout *grid, int line, int index, const QString &id)
{
    const QStringList parts{"from", "default", "to"};
    const QStringList spoken{tr("Least value of %1"), tr("Default of %1"), tr("Greatest value of %1")};
    for (const Number which : {Least, Usual, Most}) {
        QLineEdit *field = addField(
            "slider." + id + u'.' + parts.at(which), spoken.at(which).arg(id),
            [=](const QJsonObject &now) {
                return numberText(numbersOf(now["parameters"][index].toObject()).at(which));
            },
            [=](const QString &text, const QString &typed) {
                const std::optional<double> number = parseNumber(typed);
                return number ? withNumber(text, index, which, *number) : text;
            });
        field->setAlignment(Qt::AlignRight);
        grid->addWidget(field, line, 2 + which);
    }
}

QLineEdit *ManifestForm::addField(const QString &name, const QString &label,
                                  std::function<QString(const QJsonObject &)> read,
                                  std::function<QString(QString, const QString &)> write)
{
    auto *field = named(new QLineEdit, "workshop." + name, label);
    field->setMinimumWidth(50);
    m_fillers.append([field, read = std::move(read)](const QJsonObject &manifest) {
        if (!field->isModified() && field->text() != read(manifest)) {
            field->setText(read(manifest));
            field->setCursorPosition(0);
        }
    });
    const auto take = [this, field, path = m_files->path(), write = std::move(write)] {
        if (!field->isModified() || path != m_files->path())
            return false;
        field->setModified(false);
        m_files->setText(PluginFiles::manifest, write(m_files->text(PluginFiles::manifest), field->text().trimmed()));
        QMetaObject::invokeMethod(this, &ManifestForm::refresh, Qt::QueuedConnection);
        return true;
    };
    connect(m_files, &PluginFiles::aboutToSave, field, take);
    connect(field, &QLineEdit::editingFinished, this, [this, take] {
        if (take())
            Q_EMIT saveRequested();
    });
    return field;
}

} // namespace pixkiln
