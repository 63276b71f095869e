#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "commands/elan/recognize.h"

namespace facetier {

/// The extensions folder of each ELAN in these folders. Throws if there is none.
std::vector<std::filesystem::path> find_elan_extensions(
    std::span<const std::filesystem::path> folders);

/// Puts the recognizer that starts `program` into an extensions folder. Gives its own folder there.
std::filesystem::path install_recognizer(const std::filesystem::path& extensions,
                                         const std::filesystem::path& program,
                                         const RecognizerSetup& setup = {});

/// Removes what `install_recognizer` wrote and nobody has changed. Gives a line that says what was
/// done.
std::string uninstall_recognizer(const std::filesystem::path& extensions);

}  // namespace facetier
