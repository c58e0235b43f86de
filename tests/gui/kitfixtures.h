#pragma once

// What the tests of the test kit itself share.

#include "support/support.h"

#include <pixkiln/testkit.h>

#include <QJsonDocument>
#include <QTemporaryDir>
#include <QTest>

namespace pixkiln::test {

inline QJsonValue json(const QByteArray &text)
{
    return QJsonDocument::fromJson('[' + QByteArray(text).replace('\'', '"') + ']').array().at(0);
}

/// Different everywhere.
inline QImage ramp()
{
    QImage picture(250, 200, QImage::Format_RGB32);
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x)
            picture.setPixel(x, y, qRgb(x, y, 40));
    }
    return picture;
}

/// Gives each test a driver that knows the tests' plugins, and a file with the ramp.
class KitRig : public QObject
{
protected:
    KitRig() { ramp().save(m_photo); }
    void makeDriver()
    {
        m_app = std::make_unique<testkit::Driver>();
        m_app->addPluginFolder(sourcePath("tests/canvas/plugins"));
    }

    QTemporaryDir m_fixtures;
    const QString m_photo = m_fixtures.filePath("photo.png");
    std::unique_ptr<testkit::Driver> m_app;
};

} // namespace pixkiln::test

/// `call` must fail the test, with `words` in its reason.
#define EXPECT_FAILURE(call, words)                                                                                    \
    do {                                                                                                               \
        QEXPECT_FAIL("", "as it should", Continue);                                                                    \
        const bool done = (call);                                                                                      \
        QVERIFY(!done);                                                                                                \
        QVERIFY2(m_app->failure().contains(words), qPrintable(m_app->failure()));                                      \
    } while (false)
