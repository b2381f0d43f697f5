#include "roblox/xml_survey.hpp"

#include "base/text.hpp"
#include "formats/encoding.hpp"
#include "roblox/document.hpp"
#include "roblox/utf8.hpp"

#include <array>

namespace trowel::roblox {
namespace {

/// What the parser takes for an element, an attribute or a stretch of text, at most.
constexpr std::size_t bytes_per_node = 64;
/// The root is above the instances, and a property's elements are below them.
constexpr std::size_t levels_besides_instances = 8;

void check_declaration(std::string_view file) {
    constexpr std::array<std::string_view, 9> readable{"utf8",        "usascii", "ascii", "iso88591", "latin1",
                                                       "windows1252", "cp1252",  "utf16", ""};
    const std::string_view declaration = file.starts_with("<?xml") ? file.substr(0, file.find('>')) : "";
    const std::size_t quote = declaration.find_first_of("\"'", declaration.find("encoding"));
    const std::string_view rest = quote == std::string_view::npos ? "" : declaration.substr(quote + 1);
    const std::string_view name = shortened(rest.substr(0, rest.find_first_of("\"'")), 20);
    // Some tools declare UTF-16 and write UTF-8. What really is UTF-16 does not get this far.
    if (std::ranges::find(readable, folded(name)) == readable.end()) {
        throw FileError("This text is " + as_utf8(name) + "; save it again as UTF-8");
    }
}

/// From its "<" to its ">", or to the end of the file.
std::string_view markup_at(std::string_view rest) {
    std::string_view closing = ">";
    if (rest.starts_with("<![CDATA[") || rest.starts_with("<!--")) {
        closing = rest[2] == '[' ? "]]>" : "-->";
    }
    const std::size_t end = rest.find(closing);
    return end == std::string_view::npos ? rest : rest.substr(0, end + closing.size());
}

}  // namespace

void survey_xml(std::string_view file) {
    check_declaration(without_byte_order_mark(file));
    auto nodes = static_cast<std::size_t>(std::ranges::count(file, '='));
    std::size_t depth = 0;
    bool is_in_leaf = false;
    for (std::size_t start = file.find('<'); start != std::string_view::npos; start = file.find('<')) {
        const std::string_view markup = markup_at(file.substr(start));
        // A leaf keeps its text in itself, and mere space is dropped.
        const bool has_text = !is_in_leaf && file.find_first_not_of(" \t\r\n") < start;
        const bool closes = markup.starts_with("</");
        is_in_leaf = !closes && !markup.starts_with("<!") && !markup.starts_with("<?") && !markup.ends_with("/>");
        nodes += (closes ? 0U : 1U) + (has_text ? 1U : 0U);
        depth += is_in_leaf ? 1U : 0U;
        depth -= closes && depth > 0 ? 1U : 0U;
        if (depth > max_depth + levels_besides_instances) {
            throw FileError(too_deep);
        }
        file.remove_prefix(start + markup.size());
    }
    if (nodes * bytes_per_node > max_unpacked_bytes) {
        throw FileError(unpacks_too_large);
    }
}

}  // namespace trowel::roblox
