#include "base/text.hpp"
#include "roblox/encodings.hpp"

#include <iconv.h>

#include <cstdint>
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

bool is_utf8(std::string_view text) {
    // Opening a converter takes far longer than converting a name.
    thread_local Converter converter("UTF-8", "UTF-32LE");
    return converter.convert(std::string(text)).has_value();
}

std::optional<std::string> from_windows_1252(char byte) {
    thread_local Converter converter("WINDOWS-1252", "UTF-8");
    return converter.convert({byte});
}

}  // namespace trowel::roblox
