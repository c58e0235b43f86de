#include "catalog/kernelguess.h"

#include "catalog/kernelsignature.h"
#include "core/limits.h"
#include "core/manifestparts.h"
#include "core/numbertype.h"
#include "core/pasted.h"
#include "core/text.h"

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

/// Whether `name` is one of `words`, with or without what says whose it is, as in `srcWidth` or `pitch_out`.
bool isCalled(const QString &name, const QString &words)
{
    const QString owner = "(src|source|in|input|dst|dest|out|output|result|image|img|picture|frame|buffer|buf|num|[inu]|ui)";
    return holds(name.toLower().remove('_'), QString("^%1{0,2}(%2)%1{0,2}$").arg(owner, words));
}

/// Above 0 for the name of an output, below 0 for that of an input.
int outwardness(const QString &name)
{
    return holds(name.toLower(), "out|dst|dest|res(?!ource)") - holds(name.toLower(), "^(\\w_)?in|in$|input|src|source");
}

QString quoted(const QString &text)
{
    return QJsonDocument(QJsonArray{text}).toJson(QJsonDocument::Compact).mid(1).chopped(1);
}

class Guesser
{
public:
    Guesser(const QString &fileName, const Code &code, const KernelSignature &kernel)
        : m_fileName(fileName), m_kernel(kernel), m_all(code.joined(0, code.size())),
          m_body(code.joined(kernel.body, code.closing(kernel.body))),
          m_isFlat(!holds(m_all, R"(get_(global_id|group_id) \( 1 \))"))
    {
        choosePictures();
    }

    KernelGuess guess()
    {
        QStringList arguments;
        for (const Argument &argument : m_kernel.arguments)
            arguments << bind(argument);
        if (!m_output) {
            m_guess.doubts << Text::tr("%1:%2: no argument of \"%3\" is a picture to write to; mark one as {\"image\": \"output\"} "
                                       "or {\"pixels\": \"output\", \"type\": \"uchar4\"} in plugin.json, or \"show\" a buffer")
                                  .arg(m_fileName, QString::number(m_kernel.line), m_kernel.name);
        }

        const auto list = [](const QStringList &items, const QString &indent) {
            return items.isEmpty() ? "[]" : "[\n  " + indent + items.join(",\n  " + indent) + '\n' + indent + ']';
        };
        QStringList pass{R"("kind": "kernel", "source": )" + quoted(m_fileName) + ", \"function\": " + quoted(m_kernel.name)};
        if (m_output && !m_input && (m_output->isPointer ? isRead(*m_output) : holds(m_body, "read_image\\w+ \\( " + m_output->name + ' ')))
            pass << R"("start": "copy")";
        if (!m_buffers.isEmpty())
            pass << "\"buffers\": {" + m_buffers.join(", ") + '}';
        pass << launch() << "\"arguments\": " + list(arguments, "    ");

        QString id = m_kernel.name.toLower().replace('_', '-');
        id = id.startsWith('-') || id == "cl" ? "kernel" + id : id;
        m_guess.manifest = QString("{\n  \"format\": 1, \"id\": \"imported.%1\", \"version\": \"0.1.0\", \"name\": %2, \"category\": \"Other\",\n"
                                   "  \"parameters\": %3,\n  \"passes\": [{\n    %4\n  }]\n}\n")
                               .arg(id, quoted(m_kernel.name), list(m_parameters, "  "), pass.join(",\n    "));
        return m_guess;
    }

private:
    static bool isPicture(const Argument &argument)
    {
        static const QStringList pixels{"uchar4", "uchar", "uint", "float4"};
        return argument.isPointer ? !argument.isLocal && pixels.contains(argument.type) : argument.type == "image2d_t";
    }

    bool isWritten(const Argument &argument) const
    {
        return holds(m_body, QString(R"((?<!\w)%1 \[ [^;=]*\] (\. \w+ )?([-+*/|&^] )?= [^=]|(write_image\w+|atomic_\w+) \( (& )?%1 |vstore\w+ \( [^;]*, %1 )").arg(argument.name));
    }

    bool isRead(const Argument &argument) const
    {
        const QRegularExpression use("(?<!\\w)" + argument.name + ' '), store("[;{})] (else )?" + argument.name + R"( \[ [^;=]*\] = [^=])");
        return m_body.count(use) > m_body.count(store);
    }

    void choosePictures()
    {
        int best = std::numeric_limits<int>::min();
        for (const Argument &argument : m_kernel.arguments) {
            // An image without a qualifier is for reading.
            const bool mayBeWritten = argument.isPointer ? !argument.isReadOnly : argument.isWriteOnly;
            const int score = 3 * isWritten(argument) + 2 * outwardness(argument.name) + 4 * argument.isWriteOnly;
            if (isPicture(argument) && mayBeWritten && score >= best)
                best = score, m_output = &argument;
        }
        for (const Argument &argument : m_kernel.arguments) {
            const bool isBetter = !m_input || outwardness(argument.name) < outwardness(m_input->name);
            const bool isTable = argument.isPointer && holds(argument.name.toLower(), "hist|lut|table|palette|weight|mask|kern|coef|filter|seed");
            if (isPicture(argument) && &argument != m_output && !isTable && !argument.isWriteOnly && !isWritten(argument) && isBetter)
                m_input = &argument;
        }
    }

    /// Whether a flat kernel takes each byte, rather than each pixel, for one work-item's share.
    bool goesByBytes() const
    {
        return m_isFlat && m_output && m_output->type == "uchar"
               && !holds(m_all, R"(\* (4|channels|cn|bpp) |(?<![\w.])(4|channels|cn|bpp) \*|< < 2 |v(load|store)4|(uchar4|uint) \*)");
    }

    QString elements() const { return QString(goesByBytes() ? "4 * " : "") + "input.width * input.height"; }

    QStringList launch() const
    {
        const bool rowFirst = holds(m_body, R"((?<!\w)(y|row) = get_global_id \( 0 \))");
        QStringList global = rowFirst ? QStringList{"input.height", "input.width"} : QStringList{"input.width", "input.height"};
        if (m_isFlat)
            global = QStringList{rowFirst ? "input.height" : elements()};
        QStringList local;
        for (qsizetype i = 0; i < global.size(); ++i) {
            if (m_kernel.requiredGroup.size() == 3 && !m_kernel.requiredGroup.contains(0)) {
                local << QString::number(m_kernel.requiredGroup[i]);
                global[i] = QString("ceil(%1 / %2) * %2").arg(global[i], local.last());
            }
            global[i] = quoted(global[i]);
        }
        QStringList members{"\"global\": [" + global.join(", ") + ']'};
        return local.isEmpty() ? members : members << "\"local\": [" + local.join(", ") + ']';
    }

    QString imageType(const Argument &image) const
    {
        const QString verb = &image == m_output ? "write_image" : "read_image";
        // The image may reach its reads under another name, in a helper.
        for (const QString &operand : {" \\( " + image.name + ' ', QString(" ")})
            for (const auto &[ending, type] : {std::pair("f", "float"), {"ui", "uint"}, {"i", "int"}})
                if (holds(m_all, verb + ending + operand))
                    return type;
        return "float";
    }

    QString bindPicture(const Argument &argument, const QString &name) const
    {
        return argument.isPointer ? QString(R"({"pixels": "%1", "type": "%2"})").arg(name, argument.type)
                                  : QString(R"({"image": "%1", "type": "%2"})").arg(name, imageType(argument));
    }

    /// In the unit in which the kernel uses it.
    QString stride(const QString &name) const
    {
        const Argument *named = outwardness(name) > 0 || !m_input || !m_input->isPointer ? m_output : m_input;
        const QString type = named ? named->type : "uchar4";
        const QString plain = QString(m_body).replace(QRegularExpression(R"(get_\w+ \( \d \)|\( (int|uint|size_t|long) \))"), "id");
        const bool inPixels = holds(plain, QString(R"(\( [^();]*%1 [^();]*\) (\* 4|< < 2) |4 \* \( [^();]*%1 |%1 \* 4 |4 \* %1 )").arg(name));
        const bool inBytes = name.contains("byte", Qt::CaseInsensitive) || (type == "uchar" && !inPixels)
                             || holds(m_body, name + " (/ (4|16|sizeof)|> > [24]) ");
        return QString(!inBytes ? "" : type == "float4" ? "16 * " : "4 * ") + "input.width";
    }

    /// What a number of that name tells the kernel about the picture; empty if it is a setting.
    QString fact(const QString &name) const
    {
        if (isCalled(name, "width|w|cols|columns|nx|dimx|sizex|xsize|xdim"))
            return "input.width";
        if (isCalled(name, "height|h|rows|ny|dimy|sizey|ysize|ydim"))
            return "input.height";
        const bool hasBuffers = (m_input && m_input->isPointer) || (m_output && m_output->isPointer);
        const bool isOwned = outwardness(name) != 0;
        if (!hasBuffers)
            return {};
        if (isCalled(name, "(row|line)?(stride|pitch)(in)?(bytes)?|bytesper(line|row)|rowbytes|linesize|widthstep") || (isOwned && isCalled(name, "step")))
            return stride(name);
        if (isOwned && isCalled(name, "offset"))
            return "0";
        if (isCalled(name, "channels|cn|bpp|bytesperpixel|components"))
            return "4";
        if (isCalled(name, "(total)?pixels|pixelcount"))
            return "input.width * input.height";
        return m_isFlat && isCalled(name, "n|size|length|len|count|total|elements") ? elements() : QString();
    }

    QString addParameter(const QString &name, const QString &members)
    {
        QString id = name.left(56).remove(QRegularExpression("^[_0-9]+"));
        const JsonReader probe = JsonReader::of(id);
        manifest::readIdentifier(probe);
        if (!probe.status() || m_ids.contains(id))
            id = id.isEmpty() || id.startsWith("pk_") || m_ids.contains(id + "_value") ? QString("value%1").arg(m_ids.size()) : id + "_value";
        m_ids << id;
        m_parameters << QString(R"({"id": "%1", %2})").arg(id, members);
        return id;
    }

    QString addControl(const QString &name, NumberType type)
    {
        const bool hasLevels = m_output && (m_output->isPointer ? m_output->type != "float4" : imageType(*m_output) != "float");
        const QString word = name.toLower();
        auto [usual, most] = type.isWhole() ? std::pair(1., 32.) : std::pair(0.5, 1.);
        if (holds(word, "thresh|level(?!s)|cutoff") && (type.isWhole() || (hasLevels && !holds(m_all, "/ 255"))))
            usual = 128, most = 255;
        else if (holds(word, "gain|gamma|scale|factor|contrast|satur|exposure|strength|amount|sigma|zoom"))
            usual = 1, most = 4;
        else if (holds(word, "radius|size|levels|iter"))
            usual = 3, most = 32;
        const auto [least, greatest] = type.range();
        return addParameter(name, QString(R"("type": "%1", "default": %2, "softMin": 0, "softMax": %3, "min": %4, "max": %5)")
                                      .arg(type.isWhole() ? "int" : "float", numberText(std::min(usual, greatest)), numberText(std::min(most, greatest)),
                                           QString::number(qint64(std::max(least, -2e9))), QString::number(qint64(std::min(greatest, 2e9)))));
    }

    /// The likeliest entry for an argument that only its author can be sure of.
    QString suggest(const Argument &argument)
    {
        const std::optional<NumberType> type = NumberType::named(argument.type);
        const QString known = type ? argument.type : "float";
        if (argument.isLocal)
            return QString(R"({"local": 256, "type": "%1"})").arg(known);
        if (argument.type == "image3d_t")
            return QString(R"({"volume": "%1"})").arg(addParameter(argument.name, R"("type": "lut")"));
        if (isPicture(argument) && !argument.isWriteOnly && (!argument.isPointer || (m_input && m_input->type == argument.type && !isWritten(argument))))
            return bindPicture(argument, addParameter(argument.name, R"("type": "image")"));
        if (argument.isPointer && argument.isReadOnly)
            return QString(R"({"array": [0, 0, 0], "type": "%1"})").arg(known);
        if (argument.isPointer) {
            m_buffers << QString(R"("%1": {"type": "%2", "count": "input.width * input.height"%3})").arg(argument.name, known, m_output || !m_buffers.isEmpty() ? "" : R"(, "show": "gray")");
            return QString(R"({"buffer": "%1"})").arg(argument.name);
        }
        if (type)
            return QString(R"({"%1": [%2]})").arg(argument.type, QStringList(type->lanes, "0").join(", "));
        return R"({"struct": [{"float": 0}]})";
    }

    QString bind(const Argument &argument)
    {
        if (&argument == m_input || &argument == m_output)
            return bindPicture(argument, &argument == m_input ? "input" : "output");
        if (argument.type == "sampler_t")
            return QString(R"({"sampler": "%1"})").arg(argument.name.contains("linear", Qt::CaseInsensitive) ? "linear" : "nearest");
        const std::optional<NumberType> type = argument.isPointer ? std::nullopt : NumberType::named(argument.type);
        if (type && type->lanes == 2 && isCalled(argument.name, "size|dims?|dimensions|resolution"))
            return QString(R"({"%1": ["input.width", "input.height"]})").arg(argument.type);
        if (type && type->lanes == 1) {
            const QString value = fact(argument.name);
            return QString(R"({"%1": "%2"})").arg(argument.type, value.isEmpty() ? addControl(argument.name, *type) : value);
        }
        const QString entry = suggest(argument);
        m_guess.doubts << Text::tr("%1:%2: cannot guess argument \"%3\" (%4); it needs an entry such as %5 in the \"arguments\" of plugin.json")
                              .arg(m_fileName, QString::number(argument.line), argument.name, argument.type + (argument.isPointer ? " *" : ""), entry);
        return entry;
    }

    const QString &m_fileName;
    const KernelSignature &m_kernel;
    QString m_all;  ///< The source's tokens, with a space after each.
    QString m_body; ///< The same of the kernel's body.
    bool m_isFlat;  ///< Whether it is launched in one dimension.
    const Argument *m_input = nullptr;
    const Argument *m_output = nullptr;
    QStringList m_ids, m_parameters, m_buffers;
    KernelGuess m_guess;
};

} // namespace

Result<KernelGuess> guessManifest(const QString &fileName, const QString &source)
{
    const Code code(mendPasted(source).text);
    QList<KernelSignature> kernels = kernelsOf(code);
    kernels.removeIf([](const KernelSignature &kernel) { return kernel.arguments.size() > limits::kernelArguments; });
    if (kernels.isEmpty()) {
        return fail(Error::Kind::Invalid, Text::tr("%1: has no \"kernel void\" function of up to %2 arguments; a function of one pixel "
                                                   "needs a plugin.json, which \"pixkiln plugin new\" writes")
                                              .arg(fileName, QString::number(limits::kernelArguments)));
    }
    // The one that is named as the file, or else the first with the fewest doubts.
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
