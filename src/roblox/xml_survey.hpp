#pragma once

#include <string_view>

namespace trowel::roblox {

/// Throws `FileError` if an XML file is in an encoding that is not read, or is past a limit. It takes no memory, where
/// the parser takes up to twenty times a file's size before it can say anything.
void survey_xml(std::string_view file);

}  // namespace trowel::roblox
