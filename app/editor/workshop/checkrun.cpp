#include "editor/workshop/checkrun.h"

#include "catalog/catalog.h"

#include <QFileInfo>

namespace pixkiln {

void CheckRun::start(const QString &path)
{
    m_tasks.cancel();
    m_tasks.run(
        [this, path](const std::stop_token &stop) -> Result<CheckReport> {
            PK_TRY(filter, loadPlugin(path));
            PK_TRY(checker, Checker::start({}));
            return checker->check(filter,
                                  QFileInfo(path).isDir() ? readExpectations(path, filter) : QList<Expectation>(), stop,
                                  [&](const CheckResult &result) {
                                      m_tasks.post(stop, [this, result] { Q_EMIT resultArrived(result); });
                                  });
        },
        [this](const Result<CheckReport> &report) { Q_EMIT report ? finished(*report) : failed(report.error()); });
}

} // namespace pixkiln
