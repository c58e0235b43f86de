#include "authoring/mistakes.h"
#include "core/base/text.h"
#include "core/plugin/kernelpass.h"
#include "core/plugin/manifest.h"
#include "core/plugin/scope.h"
#include "plan/schedules/vectors.h"
#include "source/kernelsignature.h"
#include "source/sanitize.h"

#include <QRegularExpression>

namespace pixkiln {
namespace {

using Channel = PixelForm::Channel;

double numberOf(QStringView token)
{
    return (token.endsWith('f') || token.endsWith('F') ? token.chopped(1) : token).toDouble();
}

/// Whether `v` is the red luma weight of Rec. 601 or Rec. 709, allowing for rounding.
bool isRedWeight(double v)
{
    return (v > 0.295 && v < 0.301) || (v > 0.209 && v < 0.213);
}

bool isGreenWeight(double v)
{
    return (v > 0.585 && v < 0.591) || (v > 0.709 && v < 0.721);
}

/// Looks through one pass's source file.
class Reader
{
public:
    Reader(const Filter &filter, const Pass &pass, QList<Mistake> &found)
        : m_filter(filter), m_pass(pass), m_found(found), m_code(sanitizeSource(filter.files[pass.source]).text),
          m_all(m_code.joined(0, m_code.size()))
    {
    }

    void findLevelsOnFractions()
    {
        // Skip kernels that use integer pixels, and source that multiplies by 255: 8-bit levels are probably intended
        // there.
        const auto isFloat = [](const KernelPass::Input &input) { return input.form.channel == Channel::Float; };
        if (const KernelPass *kernel = m_pass.kernel.get();
            kernel && (kernel->output.channel != Channel::Float || !std::ranges::all_of(kernel->inputs, isFloat)))
            return;
        if (m_all.contains(QRegularExpression(R"(\* (= )?25[56]\b|\b25[56](\.0*f?)? \*)")))
            return;
        const auto isChannel = [&](qsizetype at) {
            return m_code[at - 1] == u"." && isAnyOf(m_code[at], {u"r", u"g", u"b", u"a"});
        };
        for (qsizetype at = 0; at < m_code.size(); ++at) {
            const double level = numberOf(m_code[at]);
            const QStringView before = m_code[at - 1], after = m_code[at + 1];
            if (level != 255 && level != 128 && level != 127)
                continue;
            // In a pass function, such integers are often counts, so report one only if it is used with a channel.
            const bool compares =
                isAnyOf(before, {u">", u"<"}) && m_code[at - 4] != u";" && (m_pass.kernel || isChannel(at - 2));
            const bool inverts = after == u"-" && before != u"/" && (m_pass.kernel || isChannel(at + 4));
            const bool isOpaque = level == 255 && before == u"," && after == u")"
                                  && isAnyOf(m_code[at + 2], {u";", u")"}) && m_pass.kernel;
            if (compares || inverts || isOpaque)
                return add(at,
                           Text::tr("%1 looks like an 8-bit level, but these pixels run from 0 to 1; divide it by 255")
                               .arg(m_code[at]));
        }
    }

    void findSwappedChannels(ChannelOrder order)
    {
        const KernelPass &kernel = *m_pass.kernel;
        const bool blueFirst =
            kernel.hasBlueFirst(kernel.inputs.isEmpty() ? kernel.output : kernel.inputs.first().form, order);
        for (qsizetype at = 0; at < m_code.size(); ++at) {
            if (!isRedWeight(numberOf(m_code[at])) || !hasGreenWeightNear(at))
                continue;
            if (const int channel = channelWeighedAt(at); channel == (blueFirst ? 0 : 2)) {
                return add(at,
                           Text::tr("red and blue look swapped: red's weight is on the %1 channel, which is blue here; "
                                    "try order=%2")
                               .arg(blueFirst ? Text::tr("first") : Text::tr("third"), blueFirst ? "rgba" : "bgra"));
            }
        }
    }

    void findBadReads()
    {
        QHash<QString, QStringView> readers;
        for (qsizetype at = 0; at < m_code.size(); ++at) {
            const auto arguments =
                m_code[at].startsWith(u"read_image") ? m_code.arguments(at + 1) : decltype(m_code.arguments(0))();
            if (arguments.size() < 2)
                continue;
            const bool isFloat = m_code[at] == u"read_imagef";
            const QString image = m_code[arguments[0].first].toString();
            if (const QStringView earlier = readers.value(image, m_code[at]); earlier != m_code[at])
                add(at, Text::tr(
                            "\"%1\" is read with both %2 and %3; an image has one format, so one of them gives garbage")
                            .arg(image, earlier, m_code[at]));
            readers[image] = m_code[at];
            if (arguments.size() == 3 && isLinear(m_code[arguments[1].first])
                && (!isFloat || isWhole(arguments[2].first)))
                add(at,
                    Text::tr(
                        "a linear sampler is undefined with integer coordinates or integer reads; use read_imagef at a "
                        "float2 (a pixel's center is at + 0.5f), or CLK_FILTER_NEAREST"));
        }
    }

    /// When a file has several kernels, such as the two halves of a blur, the guessed manifest runs only one of them.
    void findKernelsLeftOut()
    {
        const QList<KernelSignature> kernels = kernelsOf(m_code);
        const auto runs = [&](const KernelSignature &kernel) {
            return m_filter.files["plugin.json"].contains('"' + kernel.name + '"');
        };
        const auto used = std::ranges::find_if(kernels, runs), other = std::ranges::find_if_not(kernels, runs);
        if (m_filter.id.startsWith("imported.") && used != kernels.end() && other != kernels.end()) {
            add(other->body,
                Text::tr("only \"%1\" runs; for \"%2\", import the file as a plugin and give it a pass or a launch")
                    .arg(used->name, other->name));
        }
    }

    /// Some drivers accept a struct of the wrong size, and the kernel then reads zeros.
    void findShortStructs()
    {
        const QList<KernelSignature> kernels = kernelsOf(m_code);
        for (const KernelLaunch *launch : m_pass.kernel->allLaunches()) {
            for (const KernelSignature &kernel : kernels) {
                if (kernel.name != launch->function)
                    continue;
                for (qsizetype i = 0; i < std::min(kernel.arguments.size(), launch->arguments.size()); ++i) {
                    const qsizetype has = kernel.arguments[i].members.size(),
                                    gets = launch->arguments[i].members.size();
                    if (has > 0 && gets > 0 && has != gets) {
                        add(kernel.body, Text::tr("the struct \"%1\" has %2 members, but plugin.json gives it %3")
                                             .arg(kernel.arguments[i].name)
                                             .arg(has)
                                             .arg(gets));
                    }
                }
            }
        }
    }

    void findSlowPath()
    {
        const bool isArea = m_pass.kind == Pass::Kind::Area;
        if (isArea && vectorSourceOf(m_filter, m_pass))
            return;
        static const QRegularExpression vector(R"(^(float|int|uint|uchar)(2|3|4|8|16)$)");
        static const QRegularExpression library(
            R"(^((native|half)_\w+|a(sin|cos)h?|(sin|cos|tan|atan)h|(sin|cos)pi|sincos|exp10|expm1|log10|log1p|pow[nr]|erfc?|rint)$)");
        const auto slow = [&](qsizetype at, const QString &why) {
            add(at, Text::tr("on a CPU this runs pixel by pixel, several times slower than it could: %1").arg(why));
        };
        for (qsizetype at = 0; at < m_code.size(); ++at) {
            if (!m_code.token(at).isName)
                continue;
            const QString word = m_code[at].toString();
            if (vector.match(word).hasMatch())
                return slow(at, Text::tr("%1 is a vector type; use Pixel, Point and plain numbers").arg(word));
            if (word == "printf")
                return slow(at, Text::tr("take printf out when you are done with it"));
            if (m_code[at + 1] == u"(" && library.match(word).hasMatch() && !m_all.contains("float " + word + " ("))
                return slow(at, Text::tr("%1 is a call into the driver; the header's own math is not").arg(word));
            if (word == "while")
                return slow(at, Text::tr("a while loop has no fixed count"));
            if (word == "for" && isArea && tapsAtDefaults() > mostUnrolledTaps)
                return slow(at, Text::tr("the reach is too wide to unroll the loops, and they do not take one path for "
                                         "all pixels; see \"Staying fast on a CPU\" in the reference"));
            if (const QString setting = word == "for" ? unspecializedLoopBound(at) : QString(); !setting.isEmpty())
                return slow(
                    at,
                    Text::tr("the loop's count depends on \"%1\"; list it in the pass's \"specialize\"").arg(setting));
        }
    }

private:
    void add(qsizetype at, const QString &text)
    {
        if (std::ranges::count(m_found, text, &Mistake::text) == 0)
            m_found << Mistake{{}, m_filter.folderName + '/' + m_pass.source, m_code.token(at).line, text};
    }

    bool hasGreenWeightNear(qsizetype at) const
    {
        for (qsizetype other = at - 24; other < at + 24; ++other)
            if (isGreenWeight(numberOf(m_code[other])))
                return true;
        return false;
    }

    /// The channel index of the operand that ends at `last`, as in `p.z` or `in[i + 2]`; -1 if it is unknown.
    int channelEndingAt(qsizetype last) const
    {
        if (m_code[last - 1] == u".")
            return isAnyOf(m_code[last], {u"x", u"s0"}) ? 0 : isAnyOf(m_code[last], {u"z", u"s2"}) ? 2 : -1;
        if (m_code[last] == u"]")
            return m_code[last - 1] == u"2" && isAnyOf(m_code[last - 2], {u"+", u"["}) ? 2 : 0;
        return -1;
    }

    int channelWeighedAt(qsizetype at) const
    {
        // In a vector of weights, the position gives the channel, unless a swizzle reverses the pixel.
        if (m_code[at + 1] == u"," && isGreenWeight(numberOf(m_code[at + 2])))
            return m_all.contains(". zyx") ? -1 : 0;
        if (m_code[at - 1] == u"," && isGreenWeight(numberOf(m_code[at - 2])))
            return m_all.contains(". zyx") ? -1 : 2;
        if (m_code[at - 1] == u"*")
            return channelEndingAt(at - 2);
        if (m_code[at + 1] != u"*")
            return -1;
        qsizetype last = m_code[at + 2] == u"(" && m_code[at + 3] == u"float" ? at + 5 : at + 2;
        while (isAnyOf(m_code[last + 1], {u".", u"["}))
            last = m_code[last + 1] == u"." ? last + 2 : m_code.closing(last + 1);
        return channelEndingAt(last);
    }

    bool isLinear(QStringView sampler) const
    {
        if (m_all.contains(
                QRegularExpression("sampler_t " + QRegularExpression::escape(sampler) + " = [^;]*CLK_FILTER_LINEAR")))
            return true;
        const KernelLaunch &launch = m_pass.kernel->launch;
        for (const KernelSignature &kernel : kernelsOf(m_code))
            for (qsizetype i = 0; i < kernel.arguments.size() && kernel.name == launch.function; ++i)
                if (kernel.arguments[i].name == sampler)
                    return launch.arguments.value(i).smooth;
        return false;
    }

    bool isWhole(qsizetype coordinate) const
    {
        return m_code[coordinate] == u"(" ? m_code[coordinate + 1] == u"int2"
                                          : m_all.contains("int2 " + m_code[coordinate].toString() + ' ');
    }

    /// The name of a setting that bounds the loop at `at` and is not specialized; empty if there is none.
    QString unspecializedLoopBound(qsizetype at) const
    {
        static const QRegularExpression member(R"(\b\w+ \. (\w+) )");
        const QString condition = m_code.joined(at + 2, m_code.closing(at + 1)).section(';', 1, 1);
        for (const QRegularExpressionMatch &match : member.globalMatch(condition))
            if (const QString name = match.captured(1);
                (m_filter.parameter(name) || m_filter.lets.contains(name)) && !isSpecialized(name))
                return name;
        return {};
    }

    /// How many pixels the pass's reach covers.
    double tapsAtDefaults() const
    {
        const Scope scope(m_filter, makeStep(m_filter).values);
        const auto side = [&](const Expression &reach) { return 2 * std::ceil(scope.evaluate(reach)) + 1; };
        return side(m_pass.reach[0]) * side(m_pass.reach[1]);
    }

    bool isSpecialized(const QString &name) const
    {
        return std::ranges::any_of(m_filter.passes, [&](const Pass &pass) { return pass.specialize.contains(name); });
    }

    const Filter &m_filter;
    const Pass &m_pass;
    QList<Mistake> &m_found;
    Code m_code;
    QString m_all; ///< The tokens, with a space after each.
};

} // namespace

QString Mistake::message() const
{
    return file.isEmpty() ? text : QString("%1:%2: %3").arg(file, QString::number(line), text);
}

QList<Mistake> mistakesInSource(const Filter &filter, ChannelOrder order, bool forCpu)
{
    QList<Mistake> found;
    for (const auto &[path, text] : filter.files.asKeyValueRange())
        if (path != "plugin.json" && !isShaderFile(path))
            for (const SanitizedSource::Remark &remark : sanitizeSource(text).remarks)
                found << Mistake{{}, filter.folderName + '/' + path, remark.line, remark.text};
    for (const Pass &pass : filter.passes) {
        if (pass.source.isEmpty() || isShaderFile(pass.source))
            continue;
        Reader reader(filter, pass, found);
        reader.findLevelsOnFractions();
        if (pass.kernel) {
            reader.findSwappedChannels(order);
            reader.findBadReads();
            reader.findKernelsLeftOut();
            reader.findShortStructs();
        } else if (forCpu && !pass.makesTable()) {
            reader.findSlowPath();
        }
    }
    return found;
}

} // namespace pixkiln
