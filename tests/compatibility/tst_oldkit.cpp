// A test as it was compiled against the kit of release 0.1.0. It declares its calls as that release's header did,
// without a Caller. That such a test still compiles as C++17 is checked by the test "installed".

#include <QImage>
#include <QJsonValue>
#include <QTest>

namespace pixkiln::testkit {

class Q_DECL_IMPORT Driver
{
public:
    Driver();
    ~Driver();
    void setFailureFolder(const QString &folder);
    QString path(const QString &name = {}) const;
    bool start(const QStringList &files = {});
    bool addFilter(const QString &idOrName);
    bool setParameter(const QString &id, const QJsonValue &value);
    bool undo();
    void answerConfirmation(bool yes);
    QImage result();
    bool compare(const QImage &actual, const QImage &expected, int tolerance = 1);
    QString failure() const;

private:
    void *m_private;
};

} // namespace pixkiln::testkit

class OldKitTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void editsFailsAndLeavesAnAnswerOver()
    {
        QImage white(30, 20, QImage::Format_RGB32), gray = white;
        white.fill(Qt::white);
        gray.fill(QColor(191, 191, 191));

        pixkiln::testkit::Driver app;
        app.setFailureFolder(app.path("failures"));
        QVERIFY(white.save(app.path("white.png")));
        app.answerConfirmation(true);
        QVERIFY(app.start({app.path("white.png")}));
        QVERIFY(app.addFilter("invert"));
        QVERIFY(app.setParameter("opacity", 0.25));
        QVERIFY(app.compare(app.result(), gray));
        QVERIFY(app.undo() && app.undo());
        QEXPECT_FAIL("", "there is nothing more to undo", Continue);
        app.undo();
        QVERIFY2(app.failure().contains("undo(): toolBar.undo is disabled"), qPrintable(app.failure()));
        app.answerConfirmation(true);
    }
};

QTEST_MAIN(OldKitTest)
#include "tst_oldkit.moc"
