#include "kit/model_names.hpp"

#include "base/text.hpp"

#include <trowel/world/part.hpp>

#include <boost/locale/encoding_utf.hpp>
#include <utf8proc.h>

#include <algorithm>
#include <cctype>
#include <regex>

namespace trowel::app {

std::string piece_name_for(const std::filesystem::path& file) {
    const std::string name = file.filename().string();
    std::u32string letters = boost::locale::conv::utf_to_utf<char32_t>(name.substr(0, name.find('.')));
    for (char32_t& letter : letters) {
        letter = static_cast<char32_t>(utf8proc_tolower(static_cast<utf8proc_int32_t>(letter)));
    }
    return boost::locale::conv::utf_to_utf<char>(letters);
}

std::string label_for(const std::filesystem::path& file) {
    static const std::regex break_between_words("([a-z])([A-Z])|-");
    const std::string name = file.filename().string();
    const std::string spaced = std::regex_replace(name.substr(0, name.find('.')), break_between_words, "$1 $2");
    const std::string label = as_title(piece_name_for(spaced));
    return label != as_title(piece_name_for(file)) && label.size() <= max_name_bytes ? label : "";
}

Words::Words(std::string_view name) {
    unsigned char last = ' ';
    for (const char each : name) {
        const auto letter = static_cast<unsigned char>(each);
        if (std::isalpha(letter) != 0) {
            if (std::isalpha(last) == 0 || (std::isupper(letter) != 0 && std::islower(last) != 0)) {
                words_.emplace_back();
            }
            words_.back() += static_cast<char>(std::tolower(letter));
        }
        last = letter;
    }
}

bool Words::has(std::initializer_list<std::string_view> wanted) const {
    return std::ranges::find_first_of(words_, wanted, [](std::string_view word, std::string_view stem) {
               return word.starts_with(stem) && (word.size() == stem.size() || word.substr(stem.size()) == "s" ||
                                                 word.substr(stem.size()) == "es");
           }) != words_.end();
}

}  // namespace trowel::app
