#pragma once

#include <trowel.h>

#include <memory>
#include <optional>
#include <ranges>
#include <string>
#include <type_traits>
#include <typeindex>
#include <unordered_map>
#include <vector>

namespace trowel::c {

/// Owns all that one answer points to. What it is given stays at one address until the loan is destroyed.
class Loan {
public:
    template <class Value>
    [[nodiscard]] const Value* keep(Value value) {
        auto kept = std::make_shared<const Value>(std::move(value));
        values_.push_back(kept);
        return kept.get();
    }

    [[nodiscard]] const char* text(std::string_view text) {
        return text.empty() ? "" : keep(std::string(text))->c_str();
    }

    /// What `convert` makes of the value; null if there is none.
    template <class Value, class Convert>
    [[nodiscard]] auto optional(const std::optional<Value>& value, Convert convert) {
        return value ? keep(convert(*value)) : nullptr;
    }

    /// An array of what `convert` makes of each value.
    template <std::ranges::sized_range Values, class Convert>
    [[nodiscard]] auto list(const Values& values, Convert convert) {
        std::vector<std::decay_t<decltype(convert(*values.begin()))>> array;
        array.reserve(values.size());
        for (const auto& value : values) {
            array.push_back(convert(value));
        }
        return array.empty() ? nullptr : keep(std::move(array))->data();
    }

    [[nodiscard]] const char* const* texts(const std::vector<std::string>& texts) {
        return list(texts, [this](const std::string& each) { return text(each); });
    }

private:
    std::vector<std::shared_ptr<const void>> values_;
};

/// The last loan of each function that lends.
class Loans {
public:
    /// Answers with `work(loan)`. Each function passes a lambda of its own, so that type tells whose loan it is. The
    /// last loan ends only once there is a new answer, since an argument may point into it, and a caller may go on
    /// drawing it.
    template <class Work>
    [[nodiscard]] trowel_status renew(const Work& work, std::size_t index = 0) {
        Loan loan;
        const trowel_status status = work(loan);
        if (status == TROWEL_OK) {
            loans_[typeid(Work)][index] = std::move(loan);
        }
        return status;
    }

private:
    std::unordered_map<std::type_index, std::unordered_map<std::size_t, Loan>> loans_;
};

}  // namespace trowel::c
