// Setting a value of each type through its control.

#include "testkit/driver_p.h"

#include "core/plugin/kernelpass.h"
#include "core/recipe/maskjson.h"
#include "ui/canvas/tools/pointermath.h"
#include "ui/controls/control.h"
#include "ui/controls/stopeditor.h"

#include <QComboBox>
#include <QJsonDocument>

namespace pixkiln::testkit {

namespace {

QString numberText(double number)
{
    return QString::number(number, 'g', 12);
}

/// Whether two values are equal, apart from the controls' rounding.
bool isNear(const QJsonValue &a, const QJsonValue &b)
{
    if (a.isDouble() && b.isDouble())
        return std::abs(a.toDouble() - b.toDouble()) <= 1e-6 * std::max(1.0, std::abs(a.toDouble()));
    if (!a.isArray() || !b.isArray())
        return a == b;
    const QJsonArray one = a.toArray(), other = b.toArray();
    return std::equal(one.begin(), one.end(), other.begin(), other.end(), isNear);
}

/// Whether the control shows as a percentage what the recipe stores as a fraction. A filter's own parameters are shown
/// as they are stored.
bool showsPercent(const QString &id, const Control &control)
{
    return (id == u"opacity" || id.startsWith(u"mask.") || id.startsWith(u"layer."))
           && control.parameter().unit == u"%";
}

/// Sets the value of one control.
class Setter
{
public:
    Setter(Driver &driver, const Control &control) : m_driver(driver), m_control(control) {}

    void setNumbers(const QStringList &fields, const QJsonArray &numbers, double factor)
    {
        for (qsizetype i = 0; i < numbers.size(); ++i)
            m_driver.enter(part(fields.at(i)), numberText(numbers[i].toDouble() * factor));
    }

    void setMatrix(const QJsonArray &rows)
    {
        for (int r = 0; r < rows.size(); ++r) {
            for (int c = 0; c < rows[r].toArray().size(); ++c)
                m_driver.enter(part(QStringLiteral("%1.%2").arg(r).arg(c)), numberText(rows[r][c].toDouble()));
        }
    }

    void setFileList(const QStringList &paths)
    {
        for (qsizetype left = toPaths(m_control.value()).size(); left > 0; --left) {
            m_driver.clickRow(part("value"), 0);
            m_driver.click(part("remove"));
        }
        if (!paths.isEmpty())
            m_driver.click(part("add"));
    }

    /// Sets a curve or a gradient. It first adds or removes stops with the keys, and then types each stop's values.
    void setStops(const QJsonArray &wanted)
    {
        const auto &editor = *static_cast<StopEditor *>(m_driver.widget(part("value")));
        const bool isCurve = m_control.parameter().type == Parameter::Type::Curve;
        const auto select = [&](int index) {
            if (!editor.hasFocus())
                m_driver.drag(part("value"), {editor.markerAt(editor.selected()).toPoint()});
            for (int presses = std::abs(index - editor.selected()); presses > 0; --presses)
                m_driver.press(index > editor.selected() ? "PgDown" : "PgUp");
        };
        const auto place = [&](int index, double position) {
            if (editor.positionOf(index) == position)
                return;
            select(index);
            m_driver.enter(part(isCurve ? "input" : "position"), numberText(position * (isCurve ? 255 : 100)));
        };

        const int count = int(wanted.size());
        for (int spare = int(editor.stops().size()) - count; spare > 0; --spare) {
            select(1);
            m_driver.press("Del");
        }
        place(0, 0);
        place(int(editor.stops().size()) - 1, 1);
        for (int have = int(editor.stops().size()); have < count; ++have) {
            const auto gapAfter = [&](int i) { return editor.positionOf(i + 1) - editor.positionOf(i); };
            int widest = 0;
            for (int i = 1; i < have - 1; ++i)
                widest = gapAfter(i) > gapAfter(widest) ? i : widest;
            select(widest);
            m_driver.press("Ins");
            require(editor.stops().size() == have + 1, "there is no room for another point");
        }

        // In this order no stop has to pass a neighbor.
        for (int i = 0; i < count; ++i)
            place(i, std::min(editor.positionOf(i), wanted[i][0].toDouble()));
        for (int i = count - 1; i >= 0; --i) {
            place(i, wanted[i][0].toDouble());
            select(i);
            if (isCurve)
                m_driver.enter(part("output"), numberText(wanted[i][1].toDouble() * 255));
            else
                m_driver.enter(part("color.value"), wanted[i][1].toString());
        }
    }

    QString part(const QString &name) const { return m_control.objectName() + u'.' + name; }

private:
    Driver &m_driver;
    const Control &m_control;
};

} // namespace

QJsonValue recipeValueOf(const QString &id, const Control &control)
{
    return showsPercent(id, control) ? roundedTo(control.value().toDouble() / 100, 6) : control.value();
}

bool Driver::setParameter(const QString &id, const QJsonValue &value, Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "setParameter", id + ", " + jsonText(value), [&] {
        require(id != u"mask", "use addMask(), and then ids such as mask.0.softness");
        if (isShown(d.ofStep(id + ".tab")))
            click(d.ofStep(id + ".tab"));
        const auto &control = d.find<Control>(d.ofStep(id));
        Setter setter(*this, control);
        if (id == u"order") {
            // The check box only toggles between the usual order and the swapped one. Both "usual" and the usual
            // order's explicit name mean unchecked.
            require(channelOrderNames().contains(value.toString()),
                    "it must be one of " + channelOrderNames().join(", "));
            const ChannelOrder swapped = swappedOrder(*d.document().filterOf(d.document().currentStep()));
            if (control.value().toBool() != (value.toString() == channelOrderNames().at(int(swapped))))
                click(setter.part("value"));
            return;
        }

        const Result<QJsonValue> checked = checkValue(
            control.parameter(), showsPercent(id, control) && value.isDouble() ? value.toDouble() * 100 : value);
        if (!checked)
            throw Failure{checked.error().message};
        QJsonValue wanted = *checked;
        QStringList paths = control.parameter().isFile() ? toPaths(wanted) : QStringList();
        for (QString &path : paths)
            path = QFileInfo(path).absoluteFilePath();
        if (!paths.isEmpty())
            wanted = wanted.isArray() ? QJsonValue(QJsonArray::fromStringList(paths)) : paths.first();
        if (wanted == control.value())
            return;
        if (!paths.isEmpty())
            d.answers.waiting.prepend({paths, caller});

        using Type = Parameter::Type;
        switch (control.parameter().type) {
        case Type::Int:
        case Type::Float:
        case Type::Angle:
        case Type::Length:
        case Type::Seed: setter.setNumbers({"value"}, QJsonArray{wanted}, 1); break;
        case Type::Bool: click(setter.part("value")); break;
        case Type::Choice: {
            auto &box = d.find<QComboBox>(setter.part("value"));
            d.chooseIndex(box, box.findData(wanted.toString()));
            break;
        }
        case Type::Vector:
        case Type::Range: setter.setNumbers(control.parameter().entryNames(), wanted.toArray(), 1); break;
        case Type::Text:
        case Type::Lens:
        case Type::Color: enter(setter.part("value"), wanted.toString()); break;
        case Type::Point:
        case Type::Rect: setter.setNumbers({"x", "y", "width", "height"}, wanted.toArray(), 100); break;
        case Type::Curve:
        case Type::Gradient: setter.setStops(wanted.toArray()); break;
        case Type::Matrix: setter.setMatrix(wanted.toArray()); break;
        case Type::Image:
        case Type::Lut: click(setter.part(paths.isEmpty() ? "clear" : "browse")); break;
        case Type::Spots:
            require(wanted.toArray().isEmpty(), "spots are made with dragOnPicture(); only [] can be set");
            click(setter.part("clear"));
            break;
        case Type::ImageList: setter.setFileList(paths); break;
        }
        require(isNear(control.value(), wanted), "the control took " + jsonText(control.value()));
    });
}

QJsonValue Driver::parameter(const QString &id, Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "parameter", id, [&]() -> QJsonValue {
        require(bool(d.document().currentStep()), "no step is current");
        if (id.startsWith(u"mask.") || id.startsWith(u"layer."))
            return recipeValueOf(id, d.find<Control>(d.ofStep(id)));
        const Step &step = d.document().step(d.document().currentStep());
        QJsonObject values = step.values;
        values.insert("opacity", step.opacity);
        values.insert("blend", blendNames().at(int(step.blend)));
        values.insert("mask", toJson(step.mask));
        values.insert("order", channelOrderNames().at(int(step.order)));
        require(values.contains(id), "the step has only " + values.keys().join(", "));
        return values.value(id);
    });
}

} // namespace pixkiln::testkit
