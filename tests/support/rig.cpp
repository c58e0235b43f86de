#include "support/rig.h"

namespace pixkiln::test {

Rig::Rig(std::chrono::milliseconds timeLimit)
    : catalog(Catalog::load()), renderer({qEnvironmentVariable("PIXKILN_TEST_DEVICE"), timeLimit})
{
}

RenderRequest Rig::request(const Image &source, const QStringList &steps)
{
    RenderRequest made{.source = source, .assets = assets, .depth = source.depth()};
    for (const QString &text : steps) {
        const Result<Step> step = catalog.parseStep(text);
        if (!step)
            qFatal("%s: %s", qPrintable(text), qPrintable(step.error().message));
        made.recipe.steps << *step;
    }
    made.recipe = withIds(made.recipe);
    made.filters = catalog.filters();
    return made;
}

Result<Image> Rig::render(const RenderRequest &request)
{
    return renderer.render(request).map(&Rendering::image);
}

QString Rig::plugin(const QString &name, const QByteArray &members, const QByteArray &source,
                    const QMap<QString, QByteArray> &others)
{
    const QByteArray head =
        R"({"format": 1, "id": "test.)" + name.toUtf8() + R"(", "version": "1", "name": ")" + name.toUtf8();
    writeFile(m_folder.filePath(name + "/plugin.json"), head + "\", " + members + '}');
    writeFile(m_folder.filePath(name + "/filter.cl"), source);
    for (const QString &file : others.keys())
        writeFile(m_folder.filePath(name + '/' + file), others[file]);
    return m_folder.filePath(name);
}

} // namespace pixkiln::test
