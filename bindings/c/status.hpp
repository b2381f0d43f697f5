#pragma once

#include <trowel/rules/refusal.hpp>

#include <trowel.h>

#include <span>
#include <stdexcept>
#include <vector>

// How C is answered. Inside the library a bad argument is `std::invalid_argument`, and no exception gets out.
namespace trowel::c {

/// Keeps the detail for `trowel_last_detail`.
[[nodiscard]] trowel_status answer(trowel_status status, std::string_view detail = {}) noexcept;
[[nodiscard]] trowel_status answer(const std::optional<Refusal>& refusal) noexcept;
[[nodiscard]] trowel_status status_of(const std::optional<Refusal>& refusal) noexcept;
/// Nothing unless it is a refusal.
[[nodiscard]] std::optional<Reason> reason_of(trowel_status status);
/// Within a `catch`.
[[nodiscard]] trowel_status answer_exception() noexcept;

template <class Work>
[[nodiscard]] trowel_status guarded(const Work& work) noexcept {
    try {
        return work();
    } catch (...) {
        return answer_exception();
    }
}

inline void require(bool holds, std::string_view otherwise) {
    if (!holds) {
        throw std::invalid_argument(std::string(otherwise));
    }
}

/// The answer to a query, which refuses only a bad argument.
template <class Value>
[[nodiscard]] Value accepted(Result<Value> result) {
    if (!result) {
        throw std::invalid_argument(result.refusal().detail);
    }
    return std::move(*result);
}

template <class Value>
[[nodiscard]] Value& given(Value* pointer, const char* name) {
    if (pointer == nullptr) {
        throw std::invalid_argument(std::string("The ") + name + " is NULL");
    }
    return *pointer;
}

[[nodiscard]] inline std::string_view given_text(const char* text, const char* name) {
    return &given(text, name);
}

/// Empty for null.
[[nodiscard]] inline std::string text_or_empty(const char* text) {
    return text != nullptr ? text : "";
}

template <class Value>
[[nodiscard]] std::span<const Value> given_list(const Value* first, std::size_t count, const char* name) {
    return count == 0 ? std::span<const Value>() : std::span(&given(first, name), count);
}

/// Writes a result, if it is wanted.
template <class Value>
[[nodiscard]] trowel_status give(Value* place, const std::type_identity_t<Value>& value) {
    if (place != nullptr) {
        *place = value;
    }
    return answer(TROWEL_OK);
}

}  // namespace trowel::c
