#include "formats/roblox/document.hpp"

#include <trowel/formats/roblox.hpp>

namespace trowel {

Result<Import> read_roblox(std::span<const std::uint8_t> file, const RobloxOptions& options) {
    if (file.size() > max_import_bytes) {
        return file_too_large();
    }
    try {
        Import import = roblox::collect_parts(roblox::read_binary(file));
        for (Part& part : import.parts) {
            part.anchored = part.anchored || !options.keep_loose;
        }
        return import;
    } catch (const roblox::FileError& error) {
        return Refusal(Reason::invalid, error.what());
    }
}

}  // namespace trowel
