#pragma once

#include <utility>

namespace trowel {

/// Gives a variable a value for as long as this lives.
template <class Value>
class ScopedValue {
public:
    ScopedValue(Value& variable, Value value) : variable_(variable), before_(std::exchange(variable, value)) {}
    ~ScopedValue() { variable_ = before_; }
    ScopedValue(const ScopedValue&) = delete;
    ScopedValue& operator=(const ScopedValue&) = delete;

private:
    Value& variable_;
    Value before_;
};

}  // namespace trowel
