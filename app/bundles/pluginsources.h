#pragma once

#include "bundles/installedplugins.h"
#include "bundles/pluginindex.h"

#include <stop_token>

// The indexes that the user has added. Only the functions with a stop token fetch anything.

namespace pixkiln {

Result<QList<QUrl>> pluginSources();
/// `place` is an https: address or a local path, of an index or of the folder that has it as index.json.
Result<QUrl> addPluginSource(const QString &place);
/// The plugins that came from it stay, but are no longer updated.
Result<> removePluginSource(const QString &place);

struct Offers {
    QList<Offer> plugins;  ///< The newest version of each plugin of each source.
    QList<Error> problems; ///< One for each source that could not be read.
};
Offers fetchOffers(const QList<QUrl> &sources, const std::stop_token &stop);

/// Fails unless the bytes have the size and the sum that the index states.
Result<QByteArray> fetchFile(const Offer &offer, const IndexedFile &file, const std::stop_token &stop);

/// Whether `offer` is a newer version of `plugin`, from the source that `plugin` came from.
bool isUpdate(const Offer &offer, const InstalledPlugin &plugin);
/// Refuses to replace a plugin that came from anywhere else.
Result<> installOffer(const Offer &offer, const std::stop_token &stop);

} // namespace pixkiln
