#include "openglpeer.h"
#include "program.h"

#include <QJsonArray>
#include <QJsonObject>

using namespace pixkiln;
using namespace pixkiln::test;

class ShadersTest : public ProgramTest
{
    Q_OBJECT

    QImage applied(const QString &step, const QString &input = "flat.png")
    {
        const Outcome outcome = pixkiln("apply " + input + " -o out.png -f '" + step + "'");
        if (outcome.status != 0 || !outcome.messages.isEmpty())
            qWarning().noquote() << outcome.messages;
        QImage result = read("out.png");
        QFile::remove(path("out.png"));
        return result;
    }

private Q_SLOTS:
    void init()
    {
        enterNewFolder();
        qputenv("XDG_DATA_HOME", QFile::encodeName(path("data")));
        PK_SUCCEEDS(shell("cp -r '" + sourcePath("tests/cli/shaders") + "'/* ."));
        saveFlat("flat.png", qRgb(200, 100, 50));
        savePicture("photo.png", {64, 48});
    }

    void agreesWithOpenGl_data()
    {
        QTest::addColumn<QString>("name");
        QTest::newRow("language") << "language.frag";
        QTest::newRow("derivatives") << "slopes.frag";
    }

    void agreesWithOpenGl()
    {
        QFETCH(QString, name);
        if (drawnByOpenGl("#version 330\nout vec4 c; void main() { c = vec4(1); }", read("photo.png")).isNull())
            QSKIP("Mesa's OpenGL is not installed");
        QFile file(path(name));
        QVERIFY(file.open(QIODevice::ReadOnly));
        QCOMPARE_LE(levelsApart(applied(name, "photo.png"), drawnByOpenGl(file.readAll(), read("photo.png"))), 1);
    }

    void uniformsBecomeControlsAndOnePixelFuses()
    {
        QCOMPARE(applied("webgl.frag:tintColor=#000000,strength=0.5,lift=[0.2,0.2]").pixel(3, 3), qRgb(110, 60, 35));
        const Outcome bench = pixkiln("bench photo.png -f invert -f webgl.frag -f invert --rounds 1 --json");
        PK_SUCCEEDS(bench);
        const QJsonArray rows = bench.json()["passes"].toArray();
        QCOMPARE(std::count_if(rows.begin(), rows.end(),
                               [](const QJsonValue &row) {
                                   return row["category"] == "kernel" && row["steps"] == QJsonArray{0, 1, 2};
                               }),
                 1);
    }

    void shadertoyStartsAtTheBottomRepeatsAndIsOpaque()
    {
        const QImage result = applied("toy.glsl:time=2,iMouse=[0.5,0.75]", "photo.png"), photo = read("photo.png");
        QCOMPARE(result.pixel(1, 40), qRgb(255, 51, qBlue(photo.pixel(33, 40))));
        QCOMPARE(result.pixel(50, 30), qRgb(0, 51, qBlue(photo.pixel(18, 30))));
    }

    void isfPassesHaveTheirOwnSizes()
    {
        QCOMPARE(applied("passes.fs").pixel(7, 5), qRgb(55, 51, 10));
        QCOMPARE(applied("passes.fs:channel=10").pixel(7, 5), qRgb(55, 255, 10));
        const Outcome bench = pixkiln("bench photo.png -f passes.fs --rounds 1 --json");
        const QJsonArray rows = bench.json()["passes"].toArray();
        QCOMPARE_GE(std::count_if(rows.begin(), rows.end(),
                                  [](const QJsonValue &row) {
                                      return row["category"] == "kernel" && row["steps"] == QJsonArray{0};
                                  }),
                    2);
        QVERIFY(bench.json()["copies"].toDouble() > 0);
    }

    void transitionBringsItsVertexShaderAndPictureIntoABundle()
    {
        PK_MENTIONS(pixkiln("apply flat.png -o out.png -f transition.fs").messages, "paper.png");
        saveFlat("paper.png", qRgb(255, 255, 0));
        saveFlat("end.png", qRgb(1, 2, 3));
        PK_SUCCEEDS(shell("pixkiln plugin import transition.fs mine && pixkiln plugin pack mine -o mine.pkf && "
                          "pixkiln plugin install mine.pkf && rm -r mine paper.png transition.*"));
        const QImage result = applied("imported.transition:endImage=end.png,progress=0.25");
        QCOMPARE(result.pixel(14, 5), qRgb(200, 100, 0));
        QCOMPARE(result.pixel(15, 5), qRgb(1, 2, 0));
    }

    void dctlFollowsItsFormulas()
    {
        QCOMPARE(applied("grade.dctl").pixel(0, 2), qRgb(qRound(255 * std::sqrt(100. / 255)), 50, 51));
        QCOMPARE(applied("grade.dctl:curve=0,gain=1.2").pixel(0, 8), qRgb(240, 120, 204));
        QCOMPARE(levelsApart(applied("mirror.dctl", "photo.png"),
                             read("photo.png").transformed(QTransform::fromScale(-1, 1))),
                 0);
    }

    void functionsInGlslMatchThoseInScalars()
    {
        const QImage inScalars = applied("./in-opencl", "photo.png");
        QCOMPARE_GT(levelsApart(inScalars, read("photo.png")), 10);
        QCOMPARE_LE(levelsApart(applied("./in-glsl", "photo.png"), inScalars), 1);
        PK_MENTIONS(pixkiln("plugin params in-glsl").messages, "only functions in OpenCL C");
    }

    void shaderPassesThePluginChecks()
    {
        const Outcome checked = pixkiln("plugin check webgl.frag --no-speed --no-oclgrind --device 0");
        QVERIFY2(checked.status == 0, checked.out + checked.messages.toUtf8());
    }

    void manifestChangesAShadersControls()
    {
        PK_SUCCEEDS(pixkiln("plugin import webgl.frag mine"));
        const auto manifestWith = [&](const QByteArray &parameter) {
            writeFile(path("mine/plugin.json"), "{\"format\": 1, \"id\": \"a.b\", \"version\": \"1\", \"name\": \"B\", "
                                                "\"shader\": \"webgl.frag\", \"parameters\": ["
                                                    + parameter + "]}");
        };
        manifestWith("{\"id\": \"strength\", \"default\": 0, \"min\": 0, \"max\": 0.1}");
        QCOMPARE(applied("./mine:lift=[0,0]").pixel(0, 0), qRgb(200, 100, 50));
        PK_MENTIONS(pixkiln("apply flat.png -o out.png -f ./mine:strength=1").messages, "above max 0.1");
        manifestWith("{\"id\": \"strenght\"}");
        PK_MENTIONS(pixkiln("apply flat.png -o out.png -f ./mine").messages, "did you mean \"strength\"");
    }

    void refusalsNameTheLineOrTheCause_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("said");
        const QString body = "\nvoid main() { gl_FragColor = vec4(1); }";
        QTest::newRow("GLSL") << "a.glsl"
                              << "\n\nvoid mainImage(out vec4 c, vec2 p)\n{ c = nothing; }"
                              << "a.glsl:4: 'nothing'";
        QTest::newRow("DCTL") << "a.dctl"
                              << "\n__DEVICE__ float3 transform(int w, int h, int x, int y, float r, float g, float "
                                 "b)\n{ return nothing; }"
                              << "a.dctl:3:";
        QTest::newRow("JSON") << "a.fs"
                              << "/*{\n\"INPUTS\": [\n}*/" + body << "a.fs:3: the JSON";
        QTest::newRow("audio") << "a.fs"
                               << "/*{\"INPUTS\": [{\"NAME\": \"sound\", \"TYPE\": \"audioFFT\"}]}*/" + body
                               << "\"sound\" is audio";
        QTest::newRow("frames") << "a.fs"
                                << "/*{\"PASSES\": [{\"TARGET\": \"old\", \"PERSISTENT\": true}]}*/" + body
                                << "earlier frames";
        QTest::newRow("encrypted") << "a.dctle"
                                   << "x"
                                   << "encrypted DCTL";
        QTest::newRow("huge") << "a.frag"
                              << "uniform int i; float a[9000000]; void main() { gl_FragColor = vec4(a[i]); }"
                              << "too large";
        QTest::newRow("recursive") << "a.frag"
                                   << "float f() { return f(); } void main() { gl_FragColor = vec4(f()); }"
                                   << "ecursion";
    }

    void refusalsNameTheLineOrTheCause()
    {
        QFETCH(QString, name);
        QFETCH(QString, text);
        QFETCH(QString, said);
        writeFile(path(name), text.toUtf8());
        const Outcome outcome = pixkiln("apply flat.png -o out.png -f " + name);
        QCOMPARE(outcome.status, 1);
        PK_MENTIONS(outcome.messages, said);
    }

    void shaderAsAWebPageGivesItWorksLikeACleanOne()
    {
        PK_SUCCEEDS(shell("{ printf '\\xef\\xbb\\xbf'; sed 's/    /\\xc2\\xa0 /; s/$/\\r/' passes.fs; } >PASTED.FS"));
        QCOMPARE(applied("PASTED.FS").pixel(7, 5), qRgb(55, 51, 10));
    }

    void textsVectorsAndRangesReachTheFunction()
    {
        QCOMPARE(applied("./types").pixel(0, 0), qRgb('B', 51, 102));
        QCOMPARE(applied("./types:caption=café,mix=[0,0,1],levels=[0,1]").pixel(0, 0), qRgb(0xe9, 255, 255));
        PK_MENTIONS(pixkiln("apply flat.png -o out.png -f './types:levels=[1,0]'").messages, "low end is above");
        PK_SUCCEEDS(shell("sed -i 's/\"requires\": \"0.1\"/\"requires\": \"99.1\", \"novel\": 1/' types/plugin.json"));
        PK_MENTIONS(pixkiln("apply flat.png -o out.png -f ./types").messages, "needs Pixkiln 99.1 or later");
    }

    void shortReachIsNoticedOnALargePicture()
    {
        savePicture("large.png", {2400, 200});
        PK_SUCCEEDS(shell("sed -i 's/\\[\"radius\", 0\\]/[1, 0]/' in-opencl/plugin.json"));
        PK_MENTIONS(pixkiln("apply large.png -o out.png -f ./in-opencl:radius=6").messages,
                    "beyond its declared reach");
        const Outcome checked = pixkiln("plugin check in-opencl --no-speed --no-oclgrind --device 0");
        QCOMPARE(checked.status, 1);
        PK_MENTIONS(checked.out, "reads further than it declares");
    }

    void endlessShaderMeetsTheTimeLimit()
    {
        writeFile(path("a.frag"), "uniform float speed; void main() { float x = 0.5; "
                                  "while (x < 2.) x = sin(x * speed); gl_FragColor = vec4(x); }");
        const Outcome outcome = pixkiln("apply flat.png -o out.png -f a.frag --timeout 8");
        QCOMPARE(outcome.status, 1);
        PK_MENTIONS(outcome.messages, "8 s");
    }

    void errorsOfAPassSayWhatToChange()
    {
        PK_SUCCEEDS(
            shell("cp -r in-opencl other && sed -i 's/at.u, at.v/lookup(k.input, 0, 0).r, 0/' other/filter.cl"));
        PK_MENTIONS(pixkiln("apply flat.png -o out.png -f ./other").messages, "among the pass's \"pictures\"");
        PK_SUCCEEDS(shell("sed -i 's/\"output\": \"ramp\"/&, \"size\": [3, 2]/' in-opencl/plugin.json"));
        PK_MENTIONS(pixkiln("apply flat.png -o out.png -f ./in-opencl").messages, "the pass \"grade\" differ in size");
    }
};

QTEST_GUILESS_MAIN(ShadersTest)
#include "tst_shaders.moc"
