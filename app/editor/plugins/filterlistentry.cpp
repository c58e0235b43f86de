#include "editor/plugins/filterlistentry.h"

namespace pixkiln {

namespace {

/// Lower case words without accents, each after one space.
QString folded(const QString &text)
{
    QString plain;
    for (const QChar character : text.normalized(QString::NormalizationForm_KD).toCaseFolded()) {
        if (!character.isMark())
            plain += character.isLetterOrNumber() ? character : u' ';
    }
    return u' ' + plain.simplified();
}

} // namespace

int searchScore(const FilterListEntry &entry, const QString &query)
{
    const QString phrase = folded(query);
    const QString name = folded(entry.name);
    const QString synonyms = folded(entry.keywords.join(u' '));
    const bool isSynonym =
        std::ranges::any_of(entry.keywords, [&](const auto &word) { return folded(word) == phrase; });

    int score = name == phrase ? 1000 : name.startsWith(phrase) ? 200 : isSynonym ? 30 : 0;
    for (const QString &word : phrase.split(u' ', Qt::SkipEmptyParts)) {
        const QString start = u' ' + word;
        const int found = name.contains(start)                        ? 100
                          : synonyms.contains(start)                  ? 60
                          : name.contains(word)                       ? 40
                          : folded(entry.category).contains(start)    ? 20
                          : folded(entry.description).contains(start) ? 10
                                                                      : 0;
        if (found == 0)
            return 0;
        // Among filters with the same keyword, one whose description has it too is the one made for it.
        score += found + (found == 60 && folded(entry.description).contains(start) ? 5 : 0);
    }
    // A command must match better than a filter to come before it: "blur" gives the blurs, and then "Blur the
    // background".
    return entry.isCommand() ? score / 3 : score;
}

} // namespace pixkiln
