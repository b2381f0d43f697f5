#pragma once

#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>

// The messages between a `LuaEngine` and its host. Both ends are one build of Trowel, so the encoding is not versioned.
// A message is a run of plain fields and values. A value is as in JSON: a `Tag`, and then what that tag has.
namespace trowel::lua {

enum class Tag : std::uint8_t {
    nil,
    no,
    yes,
    integer,
    number,
    text,
    list,   ///< A count, and that many values.
    table,  ///< A count, and that many texts, each followed by its value.
};

/// What a host asks of an engine. Each but `release` is answered with a `Status`, the instructions that it took, and
/// the status's two texts.
enum class Request : std::uint8_t {
    /// The path, the source, and a counted list of texts for the queries and for the edits. After the status, the
    /// answer
    /// has three counted lists: the global functions and the verbs, each a name and a line, and the timers' seconds.
    load,
    check,     ///< The hook's name. The edit's fields are asked for as they are read.
    hook,      ///< The hook's name, and the edit.
    verb,      ///< The verb's name, and the call.
    timer,     ///< The timer's index.
    deferred,  ///< The number that `Query::defer` gave.
    release,   ///< Likewise, for a function that will not be called any more.
};

enum class Status : std::uint8_t {
    passed,
    allowed,
    refused,  ///< The texts are the reason and the detail.
    failed,   ///< The first text is the error, which starts with its file and line.
};

/// What a running script asks of its host. Each is answered with a flag, and then a value, or if the flag is false the
/// text of an error.
enum class Query : std::uint8_t {
    field,      ///< The name of a field of a check's edit. An empty name asks for them all.
    operation,  ///< The operation's name, and its fields.
    defer,      ///< A number for the function.
    print,      ///< A text.
    seed,       ///< Asks for a whole number with which to start `math.random`.
};

/// The deepest that a value may nest.
inline constexpr int max_value_depth = 16;

class Encoder {
public:
    template <class Plain>
    Encoder& put(Plain value) {
        bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
        return *this;
    }

    Encoder& put_count(std::size_t count) { return put(static_cast<std::uint32_t>(count)); }

    Encoder& put_text(std::string_view text) {
        put_count(text.size());
        bytes += text;
        return *this;
    }

    std::string bytes;
};

class Decoder {
public:
    explicit Decoder(std::string_view bytes) : rest_(bytes) {}

    template <class Plain>
    [[nodiscard]] Plain take() {
        Plain value{};
        const std::string_view given = take_bytes(sizeof value);
        std::memcpy(&value, given.data(), given.size());
        return value;
    }

    [[nodiscard]] std::uint32_t take_count() { return take<std::uint32_t>(); }
    [[nodiscard]] std::string_view take_text() { return take_bytes(take_count()); }

private:
    std::string_view take_bytes(std::size_t count) {
        if (count > rest_.size()) {
            throw std::runtime_error("a message to or from Lua is cut short");
        }
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }

    std::string_view rest_;
};

}  // namespace trowel::lua
