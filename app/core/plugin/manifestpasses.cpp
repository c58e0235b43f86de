// The list of a manifest's passes. Repeats are stored flat: each is followed by the passes that it holds.

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/plugin/manifestparts.h"

#include <QRegularExpression>

namespace pixkiln::manifest {
namespace {

/// The words of a source file, and of the files that it names, as it would to include them. Nothing if it pastes words
/// together, since it could then make any name.
std::optional<QSet<QString>> wordsOf(const QString &source, const Filter &filter)
{
    static const QRegularExpression splice(R"(\\\s*\n)");
    // Strings and comments are matched too, so that the words in them are passed over.
    static const QRegularExpression token(
        R"(([A-Za-z_]\w*)|"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'|//.*|/\*(?s:.*?)\*/)");
    QStringList paths{source};
    QString text;
    for (qsizetype next = 0; next < paths.size(); ++next) {
        const QString own = filter.files.value(paths[next]);
        text += own + '\n';
        for (const QString &path : own.contains("include") ? filter.files.keys() : QStringList()) {
            if (!paths.contains(path) && own.contains(path.section('/', -1)))
                paths << path;
        }
    }
    text.remove(splice);
    if (text.contains("##"))
        return std::nullopt;
    QSet<QString> words;
    for (const QRegularExpressionMatch &match : token.globalMatch(text))
        words << match.captured(1);
    return words;
}

class PassesReader
{
public:
    PassesReader(Filter &filter, QStringList known, const BlockSignatures &blocks)
        : m_filter(filter), m_known(std::move(known)), m_blocks(blocks)
    {
        for (const Parameter &parameter : filter.parameters) {
            if (parameter.type == Parameter::Type::Image)
                m_pictures << parameter.id;
        }
        if (filter.takesMask)
            m_pictures << "mask";
    }

    void read(const JsonReader &json)
    {
        const QList<JsonReader> entries = json.items(limits::passes);
        if (entries.isEmpty())
            json.complain(Text::tr("a plugin needs at least one pass, and so does a repeat"));
        for (const JsonReader &entry : entries) {
            if (m_filter.passes.size() == limits::passes)
                return entry.complain(Text::tr("this is past the limit of %1 passes").arg(limits::passes),
                                      Error::Kind::Limit);
            const JsonReader pass = entry.about(Text::tr("pass %1").arg(m_filter.passes.size() + 1));
            entry["kind"].value() == QJsonValue("repeat") ? readRepeat(pass) : readOne(pass);
        }
    }

    void findUnreadNames()
    {
        const QStringList names = m_filter.parameterIds() + m_filter.lets.keys() + m_filter.counters;
        QHash<QString, QSet<QString>> bySource;
        for (Pass &pass : m_filter.passes) {
            if (pass.source.isEmpty() || pass.kernel)
                continue;
            if (!bySource.contains(pass.source)) {
                const std::optional<QSet<QString>> words = wordsOf(pass.source, m_filter);
                bySource[pass.source] = words ? QSet(names.begin(), names.end()) - *words : QSet<QString>();
            }
            pass.unread = bySource[pass.source];
        }
    }

private:
    void readOne(const JsonReader &json)
    {
        const Pass pass = readPass(json, m_filter, m_pictures, m_known, m_blocks);
        m_filter.passes << pass;
        if (pass.subscripts.contains(pass.output)) {
            m_pictures << withoutSubscript(pass.output) + "[]";
        } else if (!pass.output.isEmpty()) {
            m_pictures << pass.output;
            m_known << pass.output + ".width" << pass.output + ".height";
        }
    }

    void readRepeat(const JsonReader &json)
    {
        json.allowOnly({"kind", "when", "counter", "from", "to", "step", "passes"});
        const auto bound = [&](const char *key) {
            return json[key].exists() ? readExpression(json[key], m_known) : Expression::constant(1);
        };
        const QString counter = readIdentifier(json["counter"]);
        if (!counter.isEmpty()
            && (m_known.contains(counter) || m_filter.parameter(counter) || m_filter.arrays.contains(counter)
                || m_pictures.contains(counter) || m_pictures.contains(counter + "[]")))
            json["counter"].complain(Text::tr("the name \"%1\" is taken").arg(counter));
        const qsizetype index = m_filter.passes.size();
        m_filter.passes << Pass{.kind = Pass::Kind::Repeat,
                                .when = readExpression(json["when"], m_known),
                                .repeat = {counter, bound("from"), bound("to"), bound("step")}};
        if (!counter.isEmpty() && !m_filter.counters.contains(counter))
            m_filter.counters << counter;

        m_known << counter;
        read(json.required("passes"));
        m_known.removeOne(counter);
        m_filter.passes[index].repeat.passCount = int(m_filter.passes.size() - index - 1);
    }

    Filter &m_filter;
    QStringList m_pictures{"input"};
    QStringList m_known;
    const BlockSignatures &m_blocks;
};

} // namespace

void readPasses(const JsonReader &json, Filter &filter, const QStringList &known, const BlockSignatures &blocks)
{
    PassesReader reader(filter, known, blocks);
    reader.read(json);
    reader.findUnreadNames();
}

} // namespace pixkiln::manifest
