#include "catalog/kernelguess.h"

#include "core/base/jsontext.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/plugin/manifest.h"
#include "core/plugin/numbertype.h"
#include "source/kernelusage.h"
#include "source/sanitize.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace pixkiln {
namespace {

using Argument = KernelSignature::Argument;

bool holds(const QString &text, const QString &pattern)
{
    return text.contains(QRegularExpression(pattern));
}

/// Whether `name` is one of `words`, ignoring prefixes and suffixes that name a buffer, as in `srcWidth` or
/// `pitch_out`.
bool isCalled(const QString &name, const QString &words)
{
    const QString owner =
        "(src|source|in|input|dst|dest|out|output|result|image|img|picture|frame|buffer|buf|num|[inu]|ui)";
    return holds(name.toLower().remove('_'), QString("^%1{0,2}(%2)%1{0,2}$").arg(owner, words));
}

/// Positive if `name` sounds like an output, and negative if it sounds like an input.
int outputScore(const QString &name)
{
    return holds(name.toLower(), "out|dst|dest|res(?!ource)")
           - holds(name.toLower(), "^(\\w_)?in|in$|input|src|source");
}

QString listOf(const QStringList &items, const QString &indent)
{
    return items.isEmpty() ? "[]" : "[\n  " + indent + items.join(",\n  " + indent) + '\n' + indent + ']';
}

class Guesser
{
public:
    Guesser(const QString &fileName, const Code &code, const KernelSignature &kernel)
        : m_fileName(fileName), m_kernel(kernel), m_usage(code, kernel), m_isFlat(m_usage.dimensions() == 1)
    {
        choosePictures();
    }

    KernelGuess guess()
    {
        QStringList arguments;
        for (const Argument &argument : m_kernel.arguments)
            arguments << bind(argument);
        if (!m_output && m_buffers.isEmpty()) {
            doubt(m_kernel.line,
                  Text::tr("no argument of \"%1\" is a picture to write to; mark one as {\"image\": \"output\"} "
                           "or {\"pixels\": \"output\", \"type\": \"uchar4\"} in plugin.json, or \"show\" a buffer")
                      .arg(m_kernel.name));
        }

        QStringList pass{R"("kind": "kernel", "source": )" + jsonText(m_fileName)};
        pass << replacements();
        if (isInPlace() || (m_input && m_output && isPacked(*m_output)))
            pass << R"("start": "copy")";
        if (const Argument *first = m_input ? m_input : m_output; first && !first->fields.isEmpty())
            pass << (first->fields.startsWith('r') ? R"("order": "rgba")" : R"("order": "bgra")");
        if (!m_buffers.isEmpty())
            pass << "\"buffers\": {" + m_buffers.join(", ") + '}';
        pass << launches(arguments);

        QString id = m_kernel.name.toLower().replace('_', '-');
        id = id.startsWith('-') || id == "cl" ? "kernel" + id : id;
        m_guess.manifest = QString("{\n  \"format\": 1, \"id\": \"imported.%1\", \"version\": \"0.1.0\", \"name\": %2, "
                                   "\"category\": \"Other\",\n"
                                   "  \"parameters\": %3,\n  \"passes\": [{\n    %4\n  }]\n}\n")
                               .arg(id, jsonText(m_kernel.name), listOf(m_parameters, "  "), pass.join(",\n    "));
        return m_guess;
    }

private:
    void doubt(int line, const QString &text)
    {
        m_guess.doubts << QString("%1:%2: %3").arg(m_fileName, QString::number(line), text);
    }

    static bool isPlainPicture(const Argument &argument)
    {
        return argument.isPointer ? !argument.isLocal
                                        && (isAnyOf(argument.type, {u"uchar4", u"uchar", u"uint", u"float4"})
                                            || !argument.fields.isEmpty())
                                  : argument.type == "image2d_t";
    }

    /// A pointer to signed integers or scalar floats counts as a picture only if no argument is a likelier picture.
    bool isPicture(const Argument &argument) const
    {
        return isPlainPicture(argument)
               || (argument.isPointer && !argument.isLocal
                   && isAnyOf(argument.type, {u"int", u"char", u"char4", u"float"})
                   && std::ranges::none_of(m_kernel.arguments, isPlainPicture));
    }

    static bool isTable(const Argument &argument)
    {
        return argument.isConstant
                   ? outputScore(argument.name) >= 0
                   : argument.isPointer
                         && holds(argument.name.toLower(),
                                  "hist|bins|lut|table|palette|weight|mask|kern|coef|filter(?!ed)|seed");
    }

    static bool hasFloats(const Argument &buffer) { return buffer.type.startsWith("float"); }
    static bool pointsAtChannels(const Argument &buffer)
    {
        return buffer.fields.isEmpty() && isAnyOf(buffer.type, {u"uchar", u"char", u"float"});
    }

    void choosePictures()
    {
        int best = std::numeric_limits<int>::min();
        for (const Argument &argument : m_kernel.arguments) {
            const bool isWritten = m_usage.isWritten(argument);
            // An image without a qualifier is for reading.
            const bool mayBeWritten = argument.isPointer ? !argument.isReadOnly : argument.isWriteOnly || isWritten;
            const int score =
                3 * isWritten + 2 * outputScore(argument.name) + 4 * argument.isWriteOnly - isTable(argument);
            if (isPicture(argument) && mayBeWritten && !m_usage.isCounted(argument) && score >= best)
                best = score, m_output = &argument;
        }
        for (const Argument &argument : m_kernel.arguments) {
            const bool isBetter = !m_input || outputScore(argument.name) < outputScore(m_input->name);
            if (isPicture(argument) && &argument != m_output && !isTable(argument) && !argument.isWriteOnly
                && !m_usage.isWritten(argument) && isBetter)
                m_input = &argument;
        }
        const auto isBytes = [&](const Argument *buffer) {
            return !hasFloats(*buffer) && m_usage.channels(*buffer) == 1;
        };
        m_hasItemPerByte =
            m_isFlat && m_output && isBytes(m_output) && (!m_input || isBytes(m_input))
            && std::ranges::none_of(m_kernel.arguments, [&](const Argument &argument) {
                   return side(argument.name) == "input.width" && m_usage.inBody("[%/*] " + argument.name + ' ');
               });
    }

    bool isInPlace() const { return m_output && !m_input && m_usage.isRead(*m_output); }
    int channels(const Argument &picture) const { return m_hasItemPerByte ? 4 : m_usage.channels(picture); }
    /// Whether the kernel expects fewer than four channels, and so gets a packed scratch buffer instead of the picture.
    bool isPacked(const Argument &picture) const { return channels(picture) < 4; }
    QString elements() const { return QString(m_hasItemPerByte ? "4 * " : "") + "input.width * input.height"; }

    /// The manifest's "defines" and "substitute" members, for values that the kernel's original host program supplied.
    QStringList replacements()
    {
        QStringList members, defines, substitutions;
        for (const QString &name : m_usage.undefinedMacros())
            if (const QString value = side(name); !value.isEmpty())
                defines << jsonText(name) + ": " + jsonText(value);
        const QMap<QString, int> placeholders = m_usage.placeholders();
        for (const auto &[text, line] : placeholders.asKeyValueRange()) {
            substitutions << jsonText(text) + ": " + jsonText(substitutions.isEmpty() ? "input.height" : "input.width");
            doubt(line, Text::tr("cannot guess what %1 stands for; it needs an entry such as %2 in the \"substitute\" "
                                 "of plugin.json")
                            .arg(text, substitutions.last()));
        }
        if (!defines.isEmpty())
            members << "\"defines\": {" + defines.join(", ") + '}';
        if (!substitutions.isEmpty())
            members << "\"substitute\": {" + substitutions.join(", ") + '}';
        return members;
    }

    QStringList launch(const QStringList &arguments, const QString &indent) const
    {
        const bool rowFirst = m_usage.inBody(R"((?<!\w)(y|row) = get_global_id \( 0 \))");
        QStringList global =
            rowFirst ? QStringList{"input.height", "input.width"} : QStringList{"input.width", "input.height"};
        if (m_isFlat)
            global = QStringList{rowFirst ? "input.height" : elements()};
        if (m_usage.dimensions() == 3)
            global << (m_output && pointsAtChannels(*m_output) ? "4" : "1");
        const QList<int> group = m_usage.group();
        QStringList local;
        for (qsizetype i = 0; i < global.size(); ++i) {
            if (!group.isEmpty()) {
                local << QString::number(group[i]);
                global[i] = QString("ceil(%1 / %2) * %2").arg(global[i], local.last());
            }
            global[i] = jsonText(global[i]);
        }
        QStringList members{"\"function\": " + jsonText(m_kernel.name), "\"global\": [" + global.join(", ") + ']'};
        if (!local.isEmpty())
            members << "\"local\": [" + local.join(", ") + ']';
        return members << "\"arguments\": " + listOf(arguments, indent);
    }

    /// The kernel's launch, preceded and followed by launches that pack and unpack its pictures if it needs them.
    QStringList launches(const QStringList &arguments) const
    {
        const auto conversion = [&](const QString &verb, const Argument &buffer, const QString &picture,
                                    const QString &more = {}) {
            const QString type = hasFloats(buffer) ? "float" : "uchar";
            return QString(R"({"function": "pixkiln_%1_%2", "global": "input.width * input.height",)"
                           "\n       "
                           R"("arguments": [{"pixels": "%3", "type": "%4"}, {"buffer": "%5"}, {"int": %6}%7]})")
                .arg(verb, type, picture, type + '4', buffer.name, QString::number(channels(buffer)), more);
        };
        const Argument *source = isInPlace() ? m_output : m_input;
        QStringList all{'{' + launch(arguments, "       ").join(",\n       ") + '}'};
        if (source && isPacked(*source))
            all.prepend(conversion("pack", *source, "input"));
        if (m_output && isPacked(*m_output))
            all << conversion("unpack", *m_output, "output", QString(R"(, {"int": %1})").arg(source ? 1 : 0));
        if (all.size() == 1)
            return launch(arguments, "    ");
        return {R"("include": ["pixkiln-channels.cl"])", "\"launches\": " + listOf(all, "    ")};
    }

    QString imageType(const Argument &image) const
    {
        const QString verb = &image == m_output ? "write_image" : "read_image";
        // If the image is not accessed by name, a helper may access it under another name, so then accept any such
        // call.
        for (const QString &operand : {" \\( " + image.name + ' ', QString(" ")})
            for (const auto &[ending, type] : {std::pair("f", "float"), {"ui", "uint"}, {"i", "int"}})
                if (m_usage.anywhere(verb + ending + operand))
                    return type;
        return "float";
    }

    QString bindPicture(const Argument &argument, const QString &name) const
    {
        if (!argument.isPointer)
            return QString(R"({"image": "%1", "type": "%2"})").arg(name, imageType(argument));
        const QString type = hasFloats(argument)                           ? "float4"
                             : isAnyOf(argument.type, {u"uint", u"uchar"}) ? argument.type
                                                                           : "uchar4";
        return QString(R"({"pixels": "%1", "type": "%2"})").arg(name, type);
    }

    QString addBuffer(const QString &name, const QString &type, const QString &count, const QString &show = {})
    {
        m_buffers << QString(R"("%1": {"type": "%2", "count": "%3"%4})")
                         .arg(name, type, count, show.isEmpty() ? "" : ", \"show\": " + jsonText(show));
        return QString(R"({"buffer": "%1"})").arg(name);
    }

    /// An expression for the stride called `name`, in the unit that the kernel expects: bytes, channels or pixels.
    QString stride(const QString &name) const
    {
        const bool ofOutput =
            m_output && m_output->isPointer && (outputScore(name) > 0 || !m_input || !m_input->isPointer);
        const Argument &buffer = ofOutput ? *m_output : *m_input;
        int factor = 1;
        if (m_usage.countsBytes(name))
            factor = channels(buffer) * (hasFloats(buffer) ? 4 : 1);
        else if (pointsAtChannels(buffer) && !m_usage.countsPixels(name, channels(buffer)))
            factor = channels(buffer);
        return (factor > 1 ? QString::number(factor) + " * " : QString()) + "input.width";
    }

    static QString side(const QString &name)
    {
        if (isCalled(name, "width|w|cols|columns|nx|dimx|sizex|xsize|xdim"))
            return "input.width";
        return isCalled(name, "height|h|rows|ny|dimy|sizey|ysize|ydim") ? "input.height" : QString();
    }

    /// An expression for an argument whose name describes the picture, such as a width or a stride. Empty if the
    /// argument is a user setting.
    QString fact(const QString &name) const
    {
        if (!side(name).isEmpty())
            return side(name);
        const bool hasBuffers = (m_input && m_input->isPointer) || (m_output && m_output->isPointer);
        const bool isOwned = outputScore(name) != 0;
        if (!hasBuffers)
            return {};
        if (isCalled(name, "(row|line)?(stride|pitch)(in)?(bytes)?|bytesper(line|row)|rowbytes|linesize|widthstep")
            || (isOwned && isCalled(name, "step")))
            return stride(name);
        if (isOwned && isCalled(name, "offset"))
            return "0";
        if (isCalled(name, "channels|cn|bpp|bytesperpixel|components"))
            return "4";
        if (isCalled(name, "(total)?pixels|pixelcount"))
            return "input.width * input.height";
        return m_isFlat && isCalled(name, "n|size|length|len|count|total|elements") ? elements() : QString();
    }

    /// A name like `size_x` says little, if the kernel also has a table or another argument for that side.
    bool mayBeOfTable(const Argument &argument) const
    {
        return isCalled(argument.name, "nx|ny|dim[xy]|size[xy]|[xy]size|[xy]dim") && outputScore(argument.name) == 0
               && std::ranges::any_of(m_kernel.arguments, [&](const Argument &other) {
                      return &other != &argument && &other != m_input && &other != m_output
                             && (isTable(other) || side(other.name) == side(argument.name));
                  });
    }

    QString addParameter(const QString &name, const QString &members)
    {
        QString id = name.left(56).remove(QRegularExpression("^[_0-9]+"));
        if (!isUsableName(id) || m_ids.contains(id))
            id = id.isEmpty() || id.startsWith("pk_") || m_ids.contains(id + "_value")
                     ? QString("value%1").arg(m_ids.size())
                     : id + "_value";
        m_ids << id;
        m_parameters << QString(R"({"id": "%1", %2})").arg(id, members);
        return id;
    }

    QString addControl(const QString &name, NumberType type)
    {
        const bool hasLevels =
            m_output && (m_output->isPointer ? !hasFloats(*m_output) : imageType(*m_output) != "float");
        const QString word = name.toLower();
        auto [usual, most] = type.isWhole() ? std::pair(1., 32.) : std::pair(0.5, 1.);
        if (holds(word, "thresh|level(?!s)|cutoff") && (type.isWhole() || (hasLevels && !m_usage.anywhere("/ 255"))))
            usual = 128, most = 255;
        else if (holds(word, "gain|gamma|scale|factor|contrast|satur|exposure|strength|amount|sigma|zoom"))
            usual = 1, most = 4;
        else if (holds(word, "iter") && !m_input && !isInPlace())
            usual = 100, most = 1000;
        else if (holds(word, "radius|size|levels|iter"))
            usual = 3, most = 32;
        const auto [least, greatest] = type.range();
        return addParameter(
            name, QString(R"("type": "%1", "default": %2, "softMin": 0, "softMax": %3, "min": %4, "max": %5)")
                      .arg(type.isWhole() ? "int" : "float", numberText(std::min(usual, greatest)),
                           numberText(std::min(most, greatest)), QString::number(qint64(std::max(least, -2e9))),
                           QString::number(qint64(std::min(greatest, 2e9)))));
    }

    /// The most likely manifest entry for an argument that cannot be guessed with confidence.
    QString suggest(const Argument &argument)
    {
        const std::optional<NumberType> type = NumberType::named(argument.type);
        const QString known = type ? argument.type : "float";
        if (argument.isLocal)
            return QString(R"({"local": 256, "type": "%1"})").arg(known);
        if (argument.type == "image3d_t")
            return QString(R"({"volume": "%1"})").arg(addParameter(argument.name, R"("type": "lut")"));
        const bool isLikeInput = m_input && m_input->type == argument.type && !isPacked(argument) && !isTable(argument)
                                 && !m_usage.isWritten(argument);
        if (isPicture(argument) && !argument.isWriteOnly && (!argument.isPointer || isLikeInput))
            return bindPicture(argument, addParameter(argument.name, R"("type": "image")"));
        if (argument.isPointer && argument.isReadOnly)
            return QString(R"({"array": [0, 0, 0], "type": "%1"})").arg(known);
        if (argument.isPointer && m_usage.isCounted(argument))
            return addBuffer(argument.name, known, "1024", "numbers");
        if (argument.isPointer)
            return addBuffer(argument.name, known, "input.width * input.height",
                             m_output || std::exchange(m_showsGray, true) ? "" : "gray");
        if (type)
            return QString(R"({"%1": [%2]})").arg(argument.type, QStringList(type->lanes, "0").join(", "));
        QStringList members;
        for (const QString &member : argument.members.isEmpty() ? QStringList("float") : argument.members) {
            const int lanes = NumberType::named(member).value_or(NumberType()).lanes;
            members << QString(R"({"%1": %2})")
                           .arg(member, lanes == 1 ? "0" : '[' + QStringList(lanes, "0").join(", ") + ']');
        }
        return R"({"struct": [)" + members.join(", ") + "]}";
    }

    QString bind(const Argument &argument)
    {
        if (&argument == m_input || &argument == m_output) {
            if (isPacked(argument))
                return addBuffer(argument.name, hasFloats(argument) ? "float" : "uchar",
                                 QString("%1 * input.width * input.height").arg(channels(argument)));
            return bindPicture(argument, &argument == m_input ? "input" : "output");
        }
        if (argument.type == "sampler_t") {
            return QString(R"({"sampler": "%1"%2})")
                .arg(argument.name.contains("linear", Qt::CaseInsensitive) ? "linear" : "nearest",
                     m_usage.isNormalized(argument) ? R"(, "normalized": true)" : "");
        }
        const std::optional<NumberType> type = argument.isPointer ? std::nullopt : NumberType::named(argument.type);
        if (type && type->lanes == 2 && isCalled(argument.name, "size|dims?|dimensions|resolution"))
            return QString(R"({"%1": ["input.width", "input.height"]})").arg(argument.type);
        if (type && type->lanes == 1) {
            const QString value = fact(argument.name);
            if (mayBeOfTable(argument)) {
                doubt(argument.line, Text::tr("\"%1\" may be a side of the picture or of a table; it is taken as %2, "
                                              "so check that in the \"arguments\" of plugin.json")
                                         .arg(argument.name, value));
            }
            return QString(R"({"%1": "%2"})")
                .arg(argument.type, value.isEmpty() ? addControl(argument.name, *type) : value);
        }
        const QString entry = suggest(argument);
        doubt(argument.line,
              Text::tr(
                  "cannot guess argument \"%1\" (%2); it needs an entry such as %3 in the \"arguments\" of plugin.json")
                  .arg(argument.name, argument.type + (argument.isPointer ? " *" : ""), entry));
        return entry;
    }

    const QString &m_fileName;
    const KernelSignature &m_kernel;
    KernelUsage m_usage;
    bool m_isFlat;                 ///< Whether it is launched in one dimension.
    bool m_hasItemPerByte = false; ///< Whether there is one work-item per byte, rather than per pixel.
    bool m_showsGray = false;
    const Argument *m_input = nullptr;
    const Argument *m_output = nullptr;
    QStringList m_ids, m_parameters, m_buffers;
    KernelGuess m_guess;
};

} // namespace

Result<KernelGuess> guessManifest(const QString &fileName, const QString &source)
{
    const Code code(withMacrosExpanded(sanitizeSource(source).text));
    QList<KernelSignature> kernels = kernelsOf(code);
    kernels.removeIf([](const KernelSignature &kernel) { return kernel.arguments.size() > limits::kernelArguments; });
    if (kernels.isEmpty()) {
        return fail(Error::Kind::Invalid,
                    Text::tr("%1: has no \"kernel void\" function of up to %2 arguments; a function of one pixel "
                             "needs a plugin.json, which \"pixkiln plugin new\" writes")
                        .arg(fileName, QString::number(limits::kernelArguments)));
    }
    // Choose the kernel that has the file's name, or else the first one with the fewest doubts.
    const QString stem = fileName.section('/', -1).section('.', 0, 0).replace('-', '_');
    std::optional<KernelGuess> best;
    for (const KernelSignature &kernel : kernels.first(std::min<qsizetype>(kernels.size(), limits::passes))) {
        const KernelGuess guess = Guesser(fileName, code, kernel).guess();
        if (kernel.name.compare(stem, Qt::CaseInsensitive) == 0)
            return guess;
        if (!best || guess.doubts.size() < best->doubts.size())
            best = guess;
    }
    return *best;
}

} // namespace pixkiln
