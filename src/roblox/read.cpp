#include "formats/encoding.hpp"
#include "roblox/chunks.hpp"

#include <trowel/rules/command.hpp>

namespace trowel {
namespace {

using roblox::FileError;

/// Throws unless it is a Roblox file of one encoding or the other.
bool is_xml(std::string_view file) {
    if (file.empty()) {
        throw FileError("The file is empty");
    }
    if (without_byte_order_mark(file).starts_with("<roblox!") || roblox::signature.starts_with(file)) {
        return false;
    }
    if (const auto kind = foreign_kind_of(file)) {
        throw FileError("This is " + *kind + ", not a Roblox file");
    }
    if (const auto encoding = wide_encoding_of(file)) {
        throw FileError("This text is " + *encoding + "; save it again as UTF-8");
    }
    if (first_letter_of(file) != '<' || file.find("<roblox") == std::string_view::npos) {
        throw FileError("This is not a Roblox file");
    }
    return true;
}

}  // namespace

Result<Import> read_roblox(std::string_view file, const RobloxOptions& options) {
    try {
        if (file.size() > max_file_bytes) {
            throw FileError("A file must be at most 256 MiB");
        }
        const bool is_text = is_xml(file);
        Import import = roblox::collect_parts(is_text ? roblox::read_xml(file) : roblox::read_binary(file), options);
        import.form.is_xml = is_text;
        return import;
    } catch (const FileError& error) {
        return Refusal(Reason::invalid, error.what());
    } catch (const std::bad_alloc&) {
        return Refusal(Reason::invalid, "There is not enough memory to read this file");
    }
}

}  // namespace trowel
