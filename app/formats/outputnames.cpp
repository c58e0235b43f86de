#include "formats/outputnames.h"

#include "core/base/text.h"
#include "formats/picturefiles.h"
#include "platform/atomicfile.h"

#include <QDir>
#include <QRegularExpression>

namespace pixkiln {
namespace {

/// The extension of a picture's name, if it is a known one. "scan 12.5" has none.
QString pictureSuffix(const QFileInfo &file)
{
    return readableSuffixes().contains(file.suffix(), Qt::CaseInsensitive) ? file.suffix() : QString();
}

FileFormat naturalFormat(const QString &suffix)
{
    // What is no photo from a camera gets a format that keeps every pixel, and transparency.
    static const QStringList forPng =
        QString(" gif bmp apng pbm pgm ppm pnm pam tga ico svg svgz psd psb ora").split(' ');
    const QString lower = suffix.toLower();
    if (lower == "hdr" || lower == "pfm")
        return FileFormat::OpenExr;
    return formatForSuffix(suffix).value_or(forPng.contains(lower) ? FileFormat::Png : FileFormat::Jpeg);
}

Result<QString> expand(const QString &pattern, const QFileInfo &input, const QString &version, qsizetype number,
                       const QMap<QString, QString> &more = {})
{
    static const QRegularExpression unfitForNames(R"([/\\:*?"<>|])");
    static const QRegularExpression token(R"(\{\{|\}\}|\{n:(\d)\}|\{([^{}]*)\}|[{}]|[^{}]+)");
    const QString suffix = pictureSuffix(input);
    const QString stem = suffix.isEmpty() ? input.fileName() : input.completeBaseName();
    QMap<QString, QString> fields{
        {"name", version.isEmpty() ? stem : stem + '-' + QString(version).replace(unfitForNames, "_")},
        {"ext", suffix},
        {"folder", input.absoluteDir().dirName()},
        {"n", QString::number(number)}};
    for (const QString &key : more.keys())
        fields.insert(key, fields.value(key, QString(more[key]).replace(unfitForNames, "-")));
    QString name;
    for (const QRegularExpressionMatch &match : token.globalMatch(pattern)) {
        const QString text = match.captured();
        if (match.hasCaptured(1))
            name += fields["n"].rightJustified(match.captured(1).toInt(), '0');
        else if (match.hasCaptured(2) && fields.contains(match.captured(2)))
            name += fields[match.captured(2)];
        else if (match.hasCaptured(2))
            return fail(Error::Kind::Invalid, unknownName(Text::tr("field"), match.captured(2), fields.keys()));
        else if (text == "{" || text == "}")
            return fail(Error::Kind::Invalid, Text::tr("a brace has no partner; write %1%1 for a plain one").arg(text));
        else
            name += text == "{{" || text == "}}" ? text.left(1) : text;
    }
    if (name.isEmpty() || name.endsWith('/') || name.startsWith('/') || name.split('/').contains(".."))
        return fail(Error::Kind::Invalid, Text::tr("it must give a file's name inside the output folder"));
    return name;
}

Result<BatchOutput> outputOf(const BatchInput &input, qsizetype number, const OutputNaming &naming)
{
    // Users often end a pattern with an extension: either the format that they want, or `.{ext}` for the current one.
    QString pattern = naming.pattern;
    if (pattern.endsWith(".{ext}"))
        pattern.chop(6);
    const QFileInfo file(input.path);
    QString suffix = pictureSuffix(file);
    std::optional<FileFormat> chosen = naming.format;
    const QString typed = QFileInfo(pattern).suffix();
    if (const auto typedFormat = formatForSuffix(typed)) {
        if (chosen && *chosen != *typedFormat)
            return fail(Error::Kind::Invalid, Text::tr("its ending does not go with %1").arg(formatInfo(*chosen).name));
        chosen = *typedFormat;
        suffix = typed;
        pattern.chop(typed.size() + 1);
    } else if (chosen) {
        suffix.clear();
    }

    const FileFormat format = chosen.value_or(naturalFormat(suffix));
    if (!formatForSuffix(suffix))
        suffix = formatInfo(format).suffixes.first();
    PK_TRY(name, expand(pattern, file, input.version, number));
    const QDir folder(QDir(naming.folder).filePath(input.subfolder));
    return BatchOutput{QDir::cleanPath(folder.filePath(name + '.' + suffix)), format};
}

} // namespace

Result<QString> renamedPath(const QString &path, QString pattern, qsizetype number,
                            const QMap<QString, QString> &fields)
{
    const QFileInfo file(path);
    if (pattern.endsWith(".{ext}"))
        pattern.chop(6);
    PK_TRY(name, expand(pattern, file, {}, number, fields));
    if (name.contains('/') || name.startsWith('.'))
        return fail(Error::Kind::Invalid, Text::tr("a name cannot have a slash, or start with a dot"));
    return file.dir().filePath(name + '.' + file.suffix());
}

Result<QList<BatchOutput>> nameOutputs(const QList<BatchInput> &inputs, const OutputNaming &naming)
{
    QHash<QByteArray, qsizetype> inputByIdentity;
    for (qsizetype index = 0; index < inputs.size(); ++index)
        inputByIdentity.insert(fileIdentity(inputs[index].path), index);
    inputByIdentity.remove({});

    QList<BatchOutput> outputs;
    QHash<QString, qsizetype> inputByOutput;
    for (qsizetype index = 0; index < inputs.size(); ++index) {
        const QString &input = inputs[index].path;
        const Result<BatchOutput> output = outputOf(inputs[index], index + 1, naming);
        if (!output)
            return fail(Error::Kind::Invalid,
                        Text::tr("name pattern \"%1\": %2").arg(naming.pattern, output.error().message));

        // Memory cards and network shares treat names as equal if they differ only in case or in Unicode normalization.
        const QString key = output->path.normalized(QString::NormalizationForm_C).toCaseFolded();
        if (inputByOutput.contains(key))
            return fail(Error::Kind::Invalid,
                        Text::tr("%1 and %2 would both be written to %3; use a name pattern that tells them apart, "
                                 "such as {name}-{n}")
                            .arg(inputs[inputByOutput[key]].path, input, output->path));
        if (inputByIdentity.contains(fileIdentity(output->path)) && !isSameFile(input, output->path))
            return fail(Error::Kind::Invalid,
                        Text::tr("the result of %1 would replace another input, %2; choose another folder or name")
                            .arg(input, output->path));
        inputByOutput.insert(key, index);
        outputs.append(*output);
    }
    return outputs;
}

} // namespace pixkiln
