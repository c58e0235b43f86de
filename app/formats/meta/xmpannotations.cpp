// Programs agree on stars and texts, but each has properties of its own for flags and labels, and leaves those of the
// others as they are. So all of them are written, beside a record of what was written. If one later differs from that
// record, its program has changed it, and it is the one that counts.

#include "formats/meta/xmpannotations.h"

#include "core/base/text.h"
#include "formats/meta/xmp.h"

#include <QRegularExpression>

#include <exempi/xmp.h>
#include <exempi/xmpconsts.h>

#include <memory>

namespace pixkiln {
namespace {

using Flag = Annotations::Flag;
using Label = Annotations::Label;

constexpr const char *ours = pixkilnSpace, *media = "http://ns.adobe.com/xmp/1.0/DynamicMedia/",
                     *digiKam = "http://www.digikam.org/ns/1.0/", *darktable = "http://darktable.sf.net/",
                     *lightroom = "http://ns.adobe.com/lightroom/1.0/";
// Programs spell this one in both ways.
constexpr const char *windows = "http://ns.microsoft.com/photo/1.0/",
                     *windowsWithoutSlash = "http://ns.microsoft.com/photo/1.0";

// Each of these is in the order of its enum.
const QStringList adobePicks{"0", "1", "-1"}, digiKamPicks{"0", "3", "1"};
const QStringList adobeLabels{"", "Red", "Yellow", "Green", "Blue", "Purple"};
const QStringList digiKamLabels{"0", "1", "3", "4", "5", "6"}, darktableLabels{"", "0", "1", "2", "3", "4"};

/// Holds a packet for Exempi. A null string is a property that is not there.
class Properties
{
public:
    Properties()
    {
        static const bool started = xmp_init() && xmp_register_namespace(ours, "pixkiln", nullptr)
                                    && xmp_register_namespace(digiKam, "digiKam", nullptr)
                                    && xmp_register_namespace(darktable, "darktable", nullptr);
        m_xmp.reset(started ? xmp_new_empty() : nullptr);
    }

    Result<> parse(QByteArrayView packet)
    {
        // Exempi takes well-formed XML of any other kind for an empty packet.
        const bool mayBeXmp = packet.toByteArray().replace('\0', "").contains(":RDF");
        if (!packet.isEmpty() && (!mayBeXmp || !xmp_parse(m_xmp.get(), packet.data(), packet.size())))
            return fail(Error::Kind::Damaged, Text::tr("it is not valid XMP"));
        return {};
    }

    Result<QByteArray> toPacket() const
    {
        if (m_hasFailed
            || !xmp_serialize(m_xmp.get(), m_text.get(), XMP_SERIAL_OMITPACKETWRAPPER | XMP_SERIAL_USECOMPACTFORMAT, 0))
            return fail(Error::Kind::Damaged, Text::tr("its XMP has a property of the wrong form"));
        return QByteArray(xmp_string_cstr(m_text.get()));
    }

    bool has(const char *space, const char *name) const { return xmp_has_property(m_xmp.get(), space, name); }

    QString text(const char *space, const char *name) const
    {
        return found(xmp_get_property(m_xmp.get(), space, name, m_text.get(), nullptr));
    }

    QStringList list(const char *space, const char *name) const
    {
        QStringList items;
        while (xmp_get_array_item(m_xmp.get(), space, name, int(items.size()) + 1, m_text.get(), nullptr))
            items << found(true);
        return items;
    }

    /// A Dublin Core text, in its default language.
    std::optional<QString> prose(const char *name) const
    {
        return has(NS_DC, name) ? std::optional(list(NS_DC, name).value(0)) : std::nullopt;
    }

    void set(const char *space, const char *name, const QString &value)
    {
        xmp_delete_property(m_xmp.get(), space, name);
        m_hasFailed |= !xmp_set_property(m_xmp.get(), space, name, value.toUtf8().constData(), 0);
    }

    void setList(const char *space, const char *name, uint32_t form, const QStringList &items)
    {
        xmp_delete_property(m_xmp.get(), space, name);
        m_hasFailed |= !xmp_set_property(m_xmp.get(), space, name, "", form);
        for (const QString &item : items)
            m_hasFailed |= !xmp_append_array_item(m_xmp.get(), space, name, form, item.toUtf8().constData(), 0);
    }

    /// Translations stay.
    void setProse(const char *name, const std::optional<QString> &value)
    {
        m_hasFailed |=
            value && !xmp_set_localized_text(m_xmp.get(), NS_DC, name, "", "x-default", value->toUtf8().constData(), 0);
    }

private:
    QString found(bool isThere) const { return isThere ? QString(xmp_string_cstr(m_text.get())) : QString(); }

    std::unique_ptr<std::remove_pointer_t<XmpPtr>, decltype(&xmp_free)> m_xmp{nullptr, xmp_free};
    std::unique_ptr<std::remove_pointer_t<XmpStringPtr>, decltype(&xmp_string_free)> m_text{xmp_string_new(),
                                                                                            xmp_string_free};
    bool m_hasFailed = false;
};

qsizetype indexIn(const QStringList &spellings, const QString &value)
{
    return value.isNull() ? -1 : std::max<qsizetype>(spellings.indexOf(value), 0);
}

/// Each is an index in the enum, or -1 if it is not stated.
template <typename Choice>
std::optional<Choice> latestOf(qsizetype written, std::initializer_list<qsizetype> opinions)
{
    qsizetype latest = written;
    for (const qsizetype opinion : opinions) {
        if (opinion >= 0 && opinion != std::max<qsizetype>(written, 0))
            return Choice(opinion);
        latest = std::max(latest, opinion);
    }
    return latest < 0 ? std::nullopt : std::optional(Choice(latest));
}

Annotations read(const Properties &xmp)
{
    Annotations found{
        .title = xmp.prose("title"), .caption = xmp.prose("description"), .copyright = xmp.prose("rights")};
    if (xmp.has(NS_DC, "subject"))
        found.keywords = xmp.list(NS_DC, "subject");

    // A rating of -1 is the standard way to reject, so the stars of a rejected photo need a place of their own.
    const QString rating = xmp.text(NS_XAP, "Rating");
    const bool isRejected = rating.toDouble() < 0;
    if (!rating.isEmpty())
        found.stars = qRound(qBound(0., (isRejected ? xmp.text(ours, "Stars") : rating).toDouble(), 5.));
    const qsizetype flag = indexIn(flagNames(), xmp.text(ours, "Flag"));
    const bool isTakenBack = !rating.isEmpty() && (flag < 0 || Flag(flag) == Flag::Reject);
    found.flag = latestOf<Flag>(flag, {isRejected    ? int(Flag::Reject)
                                       : isTakenBack ? int(Flag::None)
                                                     : -1,
                                       indexIn(adobePicks, xmp.text(media, "pick")),
                                       indexIn(digiKamPicks, xmp.text(digiKam, "PickLabel"))});

    // Lightroom and darktable clear a label by deleting its property.
    const qsizetype label = indexIn(labelNames(), xmp.text(ours, "Label"));
    found.label = latestOf<Label>(
        label,
        {indexIn(adobeLabels, xmp.has(NS_XAP, "Label") || label < 0 ? xmp.text(NS_XAP, "Label") : ""),
         xmp.has(darktable, "xmp_version") ? indexIn(darktableLabels, xmp.list(darktable, "colorlabels").value(0, ""))
                                           : -1,
         indexIn(digiKamLabels, xmp.text(digiKam, "ColorLabel"))});
    return found;
}

/// Other programs list the keywords once more, each below its parents, as in "People|Ann". A keyword that the user
/// deletes must go from those lists too, or it would still be in exports, and those programs would bring it back.
void setKeywords(Properties &xmp, const QStringList &keywords)
{
    const QStringList before = xmp.list(NS_DC, "subject");
    xmp.setList(NS_DC, "subject", XMP_PROP_VALUE_IS_ARRAY, keywords);
    constexpr uint32_t bag = XMP_PROP_VALUE_IS_ARRAY, sequence = bag | XMP_PROP_ARRAY_IS_ORDERED;
    for (const auto &[space, name, form, separator] : {std::tuple(lightroom, "hierarchicalSubject", bag, '|'),
                                                       {lightroom, "weightedFlatSubject", bag, '|'},
                                                       {digiKam, "TagsList", sequence, '/'},
                                                       {windows, "LastKeywordXMP", bag, '/'},
                                                       {windowsWithoutSlash, "LastKeywordXMP", bag, '/'}}) {
        QStringList paths = xmp.list(space, name);
        const auto isDeleted = [&, mark = QChar(separator)](const QString &path) {
            return before.contains(path.section(mark, -1)) && !keywords.contains(path.section(mark, -1));
        };
        if (paths.removeIf(isDeleted) > 0)
            xmp.setList(space, name, form, paths);
    }
}

void write(Properties &xmp, const Annotations &change)
{
    if (change.stars || change.flag) {
        const Annotations both = read(xmp).with(change);
        const int flag = int(both.flagOrNone());
        xmp.set(NS_XAP, "Rating", QString::number(both.flag == Flag::Reject ? -1 : both.starCount()));
        xmp.set(ours, "Stars", QString::number(both.starCount()));
        xmp.set(ours, "Flag", flagNames()[flag]);
        xmp.set(media, "pick", adobePicks[flag]);
        xmp.set(digiKam, "PickLabel", digiKamPicks[flag]);
    }
    if (change.label) {
        const int label = int(*change.label);
        xmp.set(ours, "Label", labelNames()[label]);
        xmp.set(NS_XAP, "Label", adobeLabels[label]);
        xmp.set(digiKam, "ColorLabel", digiKamLabels[label]);
        if (xmp.has(darktable, "xmp_version"))
            xmp.setList(darktable, "colorlabels", XMP_PROP_VALUE_IS_ARRAY | XMP_PROP_ARRAY_IS_ORDERED,
                        label > 0 ? QStringList(darktableLabels[label]) : QStringList());
    }
    xmp.setProse("title", change.title);
    xmp.setProse("description", change.caption);
    xmp.setProse("rights", change.copyright);
    if (change.keywords)
        setKeywords(xmp, *change.keywords);
}

} // namespace

Result<Annotations> annotationsIn(QByteArrayView packet)
{
    if (packet.isEmpty())
        return {};
    Properties xmp;
    return xmp.parse(packet).map([&] { return read(xmp); });
}

Result<QByteArray> annotatedPacket(QByteArrayView packet, const Annotations &change)
{
    // Of a text in just two languages, Exempi overwrites the translation with the default. A third one prevents that.
    static const QRegularExpression third(R"(\s*<rdf:li xml:lang="x-pixkiln"(/>|>[^<]*</rdf:li>))");
    Properties xmp;
    PK_CHECK(xmp.parse(packet.toByteArray().replace("</rdf:Alt>", "<rdf:li xml:lang='x-pixkiln'/></rdf:Alt>")));
    write(xmp, change);
    PK_TRY(changed, xmp.toPacket());
    return QString::fromUtf8(changed).remove(third).toUtf8();
}

} // namespace pixkiln
