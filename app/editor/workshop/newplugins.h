#pragma once

#include "core/plugin/filter.h"

// The ways in which the workshop creates a plugin. Each returns the new plugin's folder.

namespace pixkiln {

/// The default folder for new plugins.
QString workshopFolder();

/// From the template for a kind of pass, in a folder of `parent` that is named after `name`.
Result<QString> pluginFromTemplate(const QString &parent, const QString &name, const QString &kind);
/// From the text of a hand-written kernel, with a guessed manifest.
Result<QString> pluginFromKernelText(const QString &source);
/// From a bare kernel's file and those that it includes.
Result<QString> pluginFromKernelFile(const QString &path);
/// From the sources of another plugin, under an id of its own.
Result<QString> pluginFromCopy(const Filter &filter, const QString &folder);

} // namespace pixkiln
