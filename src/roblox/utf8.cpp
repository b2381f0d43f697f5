#include "roblox/utf8.hpp"

#include "base/text.hpp"

#include <iconv.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <stdexcept>

namespace trowel::roblox {
namespace {

class Converter {
public:
    Converter(const char* from, const char* to) : handle_(iconv_open(to, from)) {
        if (reinterpret_cast<std::intptr_t>(handle_) == -1) {
            throw std::runtime_error(std::string("iconv cannot convert ") + from);
        }
    }
    ~Converter() { iconv_close(handle_); }
    Converter(const Converter&) = delete;
    Converter& operator=(const Converter&) = delete;

    /// Nothing if the text is not in the encoding that this converts from.
    [[nodiscard]] std::optional<std::string> convert(std::string text) {
        std::string converted(max_character_bytes * text.size(), '\0');
        char* source = text.data();
        char* target = converted.data();
        std::size_t source_left = text.size();
        std::size_t target_left = converted.size();
        iconv(handle_, &source, &source_left, &target, &target_left);
        converted.resize(converted.size() - target_left);
        return source_left == 0 ? std::optional(std::move(converted)) : std::nullopt;
    }

private:
    iconv_t handle_;
};

}  // namespace

std::string as_utf8(std::string_view text) {
    // Nearly every name is ASCII, and converting them all would take a tenth of the time to read a file.
    if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) {
        return std::string(text);
    }
    // Opening a converter takes far longer than converting a name.
    thread_local Converter from_utf8("UTF-8", "UTF-32LE");
    if (from_utf8.convert(std::string(text))) {
        return std::string(text);
    }
    thread_local Converter from_windows("WINDOWS-1252", "UTF-8");
    std::string converted;
    for (const char byte : text) {
        converted += from_windows.convert({byte}).value_or("?");
    }
    return converted;
}

}  // namespace trowel::roblox
