#include "script/layout.hpp"

#include "formats/encoding.hpp"
#include "script/fields.hpp"

namespace trowel::script {

bool starts_array_of_objects(std::string_view text) {
    if (first_letter_of(text) != '[') {
        return false;
    }
    const char next = first_letter_of(text.substr(text.find('[') + 1));
    return next == '{' || next == ']' || next == '\0';
}

std::optional<std::string> find_layout_flaw(std::string_view line, std::size_t fault) {
    const std::string start = "this is not JSON Lines: ";
    const std::string_view before = line.substr(0, fault);
    const char at_fault = first_letter_of(line.substr(before.size()));
    if (line.starts_with('#') || line.starts_with("//") || line.starts_with("/*")) {
        return start + "a script cannot have comments";
    }
    if (line.starts_with("```")) {
        return start + "it is a Markdown code fence; take it away";
    }
    if (line.starts_with('{') && Json::accept(before)) {
        if (at_fault == ',' || at_fault == ']') {
            return start + "the object is followed by \"" + at_fault + "\", as in a JSON array; take that away";
        }
        if (at_fault == '{') {
            return start + "a second object follows the first; end each with a line feed";
        }
    }
    const bool breaks_off = at_fault == '\0' && (line.ends_with('{') || line.ends_with('[') || line.ends_with(','));
    const bool carries_on = line.starts_with('}') || line.starts_with(']') || line.starts_with('"');
    if (breaks_off || carries_on) {
        return start + "it looks pretty-printed; put each whole object on one line, as jq -c does";
    }
    return std::nullopt;
}

}  // namespace trowel::script
