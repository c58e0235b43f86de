#include "formats/luts/threedl.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "formats/luts/words.h"

#include <QStringTokenizer>

#include <algorithm>
#include <cmath>

// A .3dl file has whole numbers: a row with the input level of each point of the grid, then the cube, in which blue
// changes fastest. Lustre adds keywords:
//
//     3DMESH
//     Mesh 4 12                2^4 + 1 points a side, and entries of 12 bits
//     0 64 128 ... 960 1023
//     0 0 0
//     ...
//     LUT8
//     gamma 1.0

namespace pixkiln {
namespace {

tl::unexpected<Error> invalid(const QString &message)
{
    return fail(Error::Kind::Invalid, message);
}

/// The white of a depth that the file does not state. Entries may overshoot white, but by less than a factor of two.
float likelyWhite(float largest)
{
    for (const float white : {255.f, 1023.f, 4095.f, 16383.f}) {
        if (largest <= (white == 16383 ? white : 2 * white))
            return white;
    }
    return 65535;
}

class Parser
{
public:
    Result<> readLine(const Words &words);
    Result<Lut> finish();

private:
    Result<> readKeyword(const Words &words);
    Result<Lut::Table> shaper() const;

    std::vector<float> m_levels;
    std::vector<Lut::Rgb> m_rows;
    float m_white = 0; ///< 0 unless the file states it.
};

Result<> Parser::readKeyword(const Words &words)
{
    static const QStringList keywords{"3DMESH", "MESH", "LUT8", "LUT10", "LUT12", "LUT16", "GAMMA"};
    const QString keyword = words[0].left(40).toString().toUpper();
    if (!keywords.contains(keyword))
        return invalid(unknownName(Text::tr("keyword"), keyword, keywords));
    if (keyword == "GAMMA" && (words.size() != 2 || words[1].toDouble() != 1))
        return fail(Error::Kind::Unsupported, Text::tr("only a gamma of 1.0 is supported"));
    if (keyword == "MESH") {
        const int bits = words.size() == 3 ? words[2].toInt() : 0;
        if (bits < 8 || bits > 16)
            return invalid(Text::tr("Mesh takes two numbers, of which the second is from 8 to 16 bits"));
        m_white = float((1 << bits) - 1);
    }
    return {};
}

Result<> Parser::readLine(const Words &words)
{
    if (words[0].back().isLetter() || words[0].front().isLetter())
        return readKeyword(words);
    std::vector<float> numbers;
    for (const QStringView word : words) {
        bool isNumber = false;
        const uint number = word.toUInt(&isNumber);
        if (!isNumber || number > 1 << 17)
            return invalid(Text::tr("\"%1\" is not a whole number of up to 16 bits").arg(word.left(40)));
        numbers.push_back(float(number));
    }
    if (numbers.size() == 3)
        m_rows.push_back({numbers[0], numbers[1], numbers[2]});
    else if (m_levels.empty() && m_rows.empty() && numbers.size() > 1)
        m_levels = numbers;
    else
        return invalid(Text::tr("found %1 numbers where there should be 3").arg(numbers.size()));
    return {};
}

/// Nothing is needed if the grid is even. Otherwise a curve takes each input to its place in the grid.
Result<Lut::Table> Parser::shaper() const
{
    if (m_levels.empty())
        return Lut::Table();
    if (std::ranges::adjacent_find(m_levels, std::greater_equal()) != m_levels.end())
        return invalid(Text::tr("the input levels of the first row must rise"));
    const auto steps = float(m_levels.size() - 1);
    const float white = m_levels.back();
    bool isEven = true;
    for (size_t index = 0; index < m_levels.size(); ++index)
        isEven &= std::abs(m_levels[index] - white * float(index) / steps) < 2;
    Lut::Table curve{isEven ? 0 : 1024};
    for (int index = 0; index < curve.size; ++index) {
        const float level = white * float(index) / float(curve.size - 1);
        const auto above = std::upper_bound(m_levels.begin() + 1, m_levels.end() - 1, level);
        const float place = float(above - m_levels.begin()) - (*above - level) / (*above - *(above - 1));
        curve.entries.push_back({place / steps, place / steps, place / steps});
    }
    return curve;
}

Result<Lut> Parser::finish()
{
    // The levels of a grid of three look like an entry.
    if (m_levels.empty() && m_rows.size() == 1 + 3 * 3 * 3) {
        m_levels.assign(m_rows.front().begin(), m_rows.front().end());
        m_rows.erase(m_rows.begin());
    }
    const size_t side = m_levels.empty() ? size_t(std::lround(std::cbrt(m_rows.size()))) : m_levels.size();
    if (side < 2 || side > limits::lutSide)
        return invalid(Text::tr("a .3dl table has from 2 to %1 points a side").arg(limits::lutSide));
    if (const size_t expected = side * side * side; m_rows.size() != expected)
        return fail(m_rows.size() < expected ? Error::Kind::Truncated : Error::Kind::Invalid,
                    Text::tr("the table has %1 rows, but %2 points a side call for %3")
                        .arg(m_rows.size())
                        .arg(side)
                        .arg(expected));

    float largest = 0;
    for (const Lut::Rgb &row : m_rows)
        largest = std::max(largest, std::ranges::max(row));
    const float white = m_white > 0 ? m_white : likelyWhite(largest);
    PK_TRY(curve, shaper());
    Lut lut{curve, {int(side)}};
    for (size_t index = 0; index < m_rows.size(); ++index) {
        const size_t red = index % side, green = index / side % side, blue = index / side / side;
        const Lut::Rgb &row = m_rows[(red * side + green) * side + blue];
        lut.cube.entries.push_back({row[0] / white, row[1] / white, row[2] / white});
    }
    return lut;
}

} // namespace

Result<Lut> parse3dl(QStringView text, const QString &fileName)
{
    if (text.left(1024).contains(QChar::Null))
        return fail(Error::Kind::Invalid, Text::tr("%1:1: this is not text, as a .3dl file is").arg(fileName));
    Parser parser;
    qint64 line = 0, lastWithWords = 1;
    const auto located = [&](Error error) {
        error.message = QString("%1:%2: %3").arg(fileName, QString::number(lastWithWords), error.message);
        return error;
    };
    for (const QStringView content : qTokenize(text, u'\n')) {
        ++line;
        if (const Words words = wordsOf(content); !words.isEmpty()) {
            lastWithWords = line;
            PK_CHECK(parser.readLine(words).map_error(located));
        }
    }
    return parser.finish().map_error(located);
}

} // namespace pixkiln
