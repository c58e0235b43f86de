#include "formats/luts/cube.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "formats/luts/words.h"

#include <QStringTokenizer>

#include <span>

namespace pixkiln {
namespace {

class CubeParser
{
public:
    Result<> readLine(const Words &words, qint64 number);
    Result<Lut> finish();
    /// The line that an error is about.
    qint64 line() const { return m_line; }

private:
    static tl::unexpected<Error> invalid(const QString &message) { return fail(Error::Kind::Invalid, message); }
    static Result<Lut::Rgb> numbers(std::span<const QStringView> words, size_t count);

    Result<> readKeyword(const QString &keyword, std::span<const QStringView> values);
    Result<> readEntry(std::span<const QStringView> words);
    size_t expectedEntries() const { return m_lut.shaper.size + size_t(std::pow(m_lut.cube.size, 3)); }
    size_t foundEntries() const { return m_lut.shaper.entries.size() + m_lut.cube.entries.size(); }

    Lut m_lut;
    std::optional<Lut::Rgb> m_domainMin, m_domainMax;
    QStringList m_seen;
    qint64 m_line = 1, m_domainLine = 1;
};

Result<Lut::Rgb> CubeParser::numbers(std::span<const QStringView> words, size_t count)
{
    Lut::Rgb values{};
    for (size_t index = 0; index < std::min(count, words.size()); ++index) {
        bool isNumber = false;
        values[index] = float(words[index].toDouble(&isNumber));
        if (words[index].contains(','))
            return invalid(Text::tr("\"%1\" is not a number; use a decimal point, and spaces between numbers")
                               .arg(words[index].left(40)));
        if (!isNumber || !std::isfinite(values[index]))
            return invalid(Text::tr("\"%1\" is not a number").arg(words[index].left(40)));
    }
    if (words.size() != count)
        return invalid(Text::tr("found %1 numbers where there should be %2").arg(words.size()).arg(count));
    return values;
}

Result<> CubeParser::readLine(const Words &words, qint64 number)
{
    if (words.isEmpty())
        return {};
    m_line = number;
    const std::span all(words.data(), size_t(words.size()));
    // Words of up to three letters, such as "nan" or "inf", are treated as numbers rather than keywords.
    if (words[0].front().isLetter() && words[0].size() > 3)
        return readKeyword(words[0].left(40).toString().toUpper(), all.subspan(1));
    return readEntry(all);
}

Result<> CubeParser::readKeyword(const QString &keyword, std::span<const QStringView> values)
{
    static const QStringList keywords{"TITLE",
                                      "LUT_1D_SIZE",
                                      "LUT_3D_SIZE",
                                      "DOMAIN_MIN",
                                      "DOMAIN_MAX",
                                      "LUT_1D_INPUT_RANGE",
                                      "LUT_3D_INPUT_RANGE",
                                      "LUT_IN_VIDEO_RANGE",
                                      "LUT_OUT_VIDEO_RANGE"};
    if (!keywords.contains(keyword))
        return invalid(unknownName(Text::tr("keyword"), keyword, keywords));
    if (keyword == "TITLE")
        return {};
    if (keyword.endsWith("VIDEO_RANGE"))
        return fail(Error::Kind::Unsupported,
                    Text::tr("%1 is for video levels; export the table for full-range data").arg(keyword));
    if (m_seen.contains(keyword))
        return invalid(Text::tr("%1 is given twice").arg(keyword));
    if (foundEntries() > 0)
        return invalid(Text::tr("%1 must come before the table").arg(keyword));
    m_seen.append(keyword);
    if (!keyword.endsWith("SIZE"))
        m_domainLine = m_line;

    if (keyword.startsWith("DOMAIN")) {
        PK_TRY(bound, numbers(values, 3));
        (keyword == "DOMAIN_MIN" ? m_domainMin : m_domainMax) = bound;
        return {};
    }
    const bool isCube = keyword.startsWith("LUT_3D");
    Lut::Table &table = isCube ? m_lut.cube : m_lut.shaper;
    if (keyword.endsWith("RANGE")) {
        PK_TRY(range, numbers(values, 2));
        table.low.fill(range[0]);
        table.high.fill(range[1]);
        return {};
    }
    PK_TRY(size, numbers(values, 1));
    const int most = isCube ? limits::lutSide : limits::lutShaperEntries;
    if (size[0] < 2 || size[0] > float(most) || size[0] != std::floor(size[0]))
        return invalid(Text::tr("%1 must be a whole number from 2 to %2").arg(keyword).arg(most));
    table.size = int(size[0]);
    return {};
}

Result<> CubeParser::readEntry(std::span<const QStringView> words)
{
    PK_TRY(entry, numbers(words, 3));
    if (expectedEntries() == 0)
        return invalid(Text::tr("LUT_1D_SIZE or LUT_3D_SIZE must come before the table"));
    if (foundEntries() == expectedEntries())
        return invalid(Text::tr("more than the %1 rows that the size calls for").arg(expectedEntries()));
    const bool inShaper = foundEntries() < size_t(m_lut.shaper.size);
    (inShaper ? m_lut.shaper : m_lut.cube).entries.push_back(entry);
    return {};
}

Result<Lut> CubeParser::finish()
{
    if (expectedEntries() == 0)
        return invalid(Text::tr("no LUT_1D_SIZE or LUT_3D_SIZE: this is not a .cube file"));
    if (foundEntries() < expectedEntries())
        return fail(Error::Kind::Truncated,
                    Text::tr("the table ends after %1 of %2 rows").arg(foundEntries()).arg(expectedEntries()));

    m_line = m_domainLine;
    // The domain is that of the file's input, so it belongs to the first table.
    Lut::Table &first = m_lut.shaper.size > 0 ? m_lut.shaper : m_lut.cube;
    first.low = m_domainMin.value_or(first.low);
    first.high = m_domainMax.value_or(first.high);
    for (const Lut::Table *table : {&m_lut.shaper, &m_lut.cube}) {
        if (!std::ranges::equal(table->low, table->high, std::less()))
            return invalid(Text::tr("the domain's minimum must be below its maximum"));
    }
    return std::move(m_lut);
}

} // namespace

Result<Lut> parseCube(QStringView text, const QString &fileName)
{
    if (text.left(1024).contains(QChar::Null))
        return fail(Error::Kind::Invalid, Text::tr("%1:1: this is not text, as a .cube file is").arg(fileName));
    CubeParser parser;
    qint64 line = 0;
    const auto located = [&](Error error) {
        error.message = QString("%1:%2: %3").arg(fileName, QString::number(parser.line()), error.message);
        return error;
    };
    for (const QStringView content : qTokenize(text, u'\n'))
        PK_CHECK(parser.readLine(wordsOf(content), ++line).map_error(located));
    return parser.finish().map_error(located);
}

} // namespace pixkiln
