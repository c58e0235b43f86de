#pragma once

#include "authoring/mistakes.h"

namespace pixkiln {

/// A picture that a plugin's author says it must make.
struct Expectation {
    QString name;
    Image source;
    Step step;
    Assets assets;
    Image expected;
    double tolerance = 1; ///< In 8-bit levels.
};

/// Reads tests/expected.json in a plugin's folder, with its pictures. None if there is no such file.
Result<QList<Expectation>> readExpectations(const QString &folder, const FilterPtr &filter);

struct CheckResult {
    enum class Verdict { Passed, Failed, Skipped };

    QString check;  ///< As docs/plugins.md lists them, such as "tiles".
    QString device; ///< Empty for one that concerns no single device.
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

/// Tries plugins in every way that their users will. It keeps a worker for each device from one plugin to the next.
class Checker
{
public:
    struct Options {
        RendererOptions renderer; ///< With a device, only that one is used.
        bool speed = true;
        bool oclgrind = true; ///< If it is installed.
    };
    /// Told of each result as it comes, on the calling thread.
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
