// Keeps docs/filters.md the same as the plugins' manifests. With PIXKILN_UPDATE_DOCS=1 it rewrites the page.

#include "catalog/catalog.h"
#include "support/support.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

using namespace pixkiln;
using namespace pixkiln::test;

namespace {

const QString introduction =
    "# Filters\n\n"
    "<!-- Made from the manifests in plugins/ by: PIXKILN_UPDATE_DOCS=1 ./dev test -R filterdocs -->\n\n"
    "A step is a filter's id and the values that differ from its defaults, as in `-f unsharp-mask:amount=1.2,sigma=3`\n"
    "([command-line.md](command-line.md)). Every step also takes `opacity`, `blend` and `mask` "
    "([masks.md](masks.md)).\n"
    "Lengths are pixels of the full-size picture, angles run clockwise, and points are fractions of the picture from "
    "its\n"
    "top left. [plugin-reference.md](plugin-reference.md#parameters) shows how each type of value is written.\n\n"
    "The galleries show each filter at settings that make its effect plain, which are often stronger than you would "
    "want.\n"
    "Their photos are CC0, from scikit-image: coffee by Rachel Michetti, and the cat by Stefan van der Walt.\n\n";

QString code(const QString &text)
{
    return '`' + text + '`';
}

QString row(const QStringList &cells)
{
    return "| " + cells.join(" | ") + " |\n";
}

/// As a step spells it.
QString valueText(const QJsonValue &value)
{
    return value.isString() ? value.toString()
                            : QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact).sliced(1).chopped(1);
}

QString allowedText(const Parameter &parameter)
{
    QStringList choices;
    for (const Parameter::Choice &choice : parameter.choices)
        choices << code(choice.id);
    if (!choices.isEmpty())
        return choices.join(", ");
    const QString range = valueText(parameter.min) + " to " + valueText(parameter.max);
    if (parameter.type == Parameter::Type::Matrix)
        return QString("%1 × %2 matrix, %3").arg(parameter.rows).arg(parameter.columns).arg(range);
    if (!parameter.isNumber() || parameter.type == Parameter::Type::Seed)
        return parameterTypeNames()[int(parameter.type)];
    const QString gap = parameter.unit.isEmpty() || parameter.unit == "°" ? "" : " ";
    return range + gap + parameter.unit + (parameter.whole ? ", whole" : "");
}

QString section(const Filter &filter)
{
    QString text = QString("\n### %1\n\n%2: %3").arg(filter.name, code(filter.id), filter.description);
    text += filter.needsFullSize ? " Judge it at 100%: a reduced preview cannot show it.\n" : "\n";
    if (!filter.parameters.isEmpty())
        text += '\n' + row({"Parameter", "Values", "Default", "Meaning"}) + "|---|---|---|---|\n";
    for (const Parameter &parameter : filter.parameters) {
        const QString value = parameter.isFile() ? "none" : code(valueText(parameter.defaultValue));
        text += row({code(parameter.id), allowedText(parameter), value, parameter.tooltip});
    }
    return text;
}

QString page(const QList<FilterPtr> &filters)
{
    QStringList categories;
    QHash<QString, QStringList> links;
    QString sections;
    for (const FilterPtr &filter : filters) {
        if (!filter->builtIn)
            continue;
        if (!categories.contains(filter->category)) {
            categories << filter->category;
            sections += "\n## " + filter->category + '\n';
            const QString gallery = "images/gallery-" + filter->category.toLower() + ".jpg";
            if (QFile::exists(sourcePath("docs/" + gallery)))
                sections += "\n![The filters of this category, on one photo](" + gallery + ")\n";
        }
        const QString anchor = filter->name.toLower().remove(',').replace(' ', '-');
        links[filter->category] << QString("[%1](#%2)").arg(filter->id, anchor);
        sections += section(*filter);
    }
    QString contents = row({"Category", "Filters"}) + "|---|---|\n";
    for (const QString &category : categories)
        contents += row({category, links[category].join(", ")});
    return introduction + contents + sections;
}

} // namespace

class TestFilterDocs : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void thePageIsCurrent()
    {
        const Catalog catalog = Catalog::load();
        QVERIFY(!catalog.filters().isEmpty());
        const QByteArray expected = page(catalog.sorted()).toUtf8();
        QFile file(sourcePath("docs/filters.md"));
        if (qEnvironmentVariableIsSet("PIXKILN_UPDATE_DOCS"))
            writeFile(file.fileName(), expected);
        QVERIFY2(file.open(QIODevice::ReadOnly) && file.readAll() == expected,
                 "docs/filters.md is out of date; run this test with PIXKILN_UPDATE_DOCS=1");
    }
};

QTEST_GUILESS_MAIN(TestFilterDocs)
#include "tst_filterdocs.moc"
