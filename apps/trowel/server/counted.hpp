#pragma once

#include <cstddef>

namespace trowel::app {

/// Adds one to a count for as long as it lives.
template <class Count = std::size_t>
class Counted {
public:
    explicit Counted(Count& count) : count_(count) { ++count_; }
    ~Counted() { --count_; }
    Counted(const Counted&) = delete;
    Counted& operator=(const Counted&) = delete;

private:
    Count& count_;
};

}  // namespace trowel::app
