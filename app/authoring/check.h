#pragma once

#include "authoring/mistakes.h"

namespace pixkiln {

/// A reference picture from a plugin's author, with the input and the step that must reproduce it.
struct Expectation {
    QString name;
    Image source;
    Step step;
    Assets assets;
    Image expected;
    double tolerance = 1; ///< In 8-bit levels.
};

/// Reads tests/expected.json in a plugin's folder, and the pictures that it names. The list is empty if there is no
/// such file.
Result<QList<Expectation>> readExpectations(const QString &folder, const FilterPtr &filter);

struct CheckResult {
    enum class Verdict { Passed, Failed, Skipped };

    QString check;  ///< As docs/plugins.md lists them, such as "tiles".
    QString device; ///< Empty for a check that is not specific to a device.
    Verdict verdict = Verdict::Passed;
    QString note;    ///< Why it failed or was skipped, or what it measured.
    QString details; ///< A compiler's log or the like.
};

struct CheckReport {
    QString plugin;
    QList<CheckResult> results;
    QList<Mistake> mistakes;

    bool passed() const;
};

QJsonObject toJson(const CheckReport &report);

/// Runs the checks of `pixkiln plugin check`. It keeps one worker per device, and reuses it for each plugin.
class Checker
{
public:
    struct Options {
        RendererOptions renderer; ///< If this names a device, only that device is checked.
        bool speed = true;
        bool oclgrind = true; ///< Also run under Oclgrind, if it is installed.
    };
    /// Receives each result as it is produced, on the calling thread.
    using Listener = std::function<void(const CheckResult &)>;

    /// Fails without a usable device.
    static Result<std::unique_ptr<Checker>> start(const Options &options);

    /// A stop request ends it early, with Kind::Canceled.
    Result<CheckReport> check(const FilterPtr &filter, const Result<QList<Expectation>> &expectations = {},
                              const std::stop_token &stop = {}, const Listener &listener = {});

private:
    struct Device {
        QString name;
        std::unique_ptr<Renderer> renderer;
        double copyRate = 0;
    };

    Options m_options;
    std::vector<Device> m_devices;
    std::unique_ptr<Renderer> m_oclgrind;
};

} // namespace pixkiln
