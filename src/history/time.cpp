#include <trowel/history/time.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

namespace trowel {
namespace {

using std::chrono::milliseconds;

/// Takes characters from the front of a text.
class TimeScanner {
public:
    explicit TimeScanner(std::string_view text) : rest_(text) {}

    [[nodiscard]] bool is_done() const { return rest_.empty(); }

    /// Takes the next character if it is one of these, and answers its place among them.
    std::optional<std::size_t> take_one_of(std::string_view letters) {
        const std::size_t place = rest_.empty() ? std::string_view::npos : letters.find(rest_.front());
        if (place == std::string_view::npos) {
            return std::nullopt;
        }
        rest_.remove_prefix(1);
        return place;
    }

    /// From `fewest` to `most` digits. If there are fewer it answers -1.
    int take_number(int fewest, int most) {
        int number = 0;
        int count = 0;
        for (std::optional<std::size_t> digit; count < most && (digit = take_one_of(digits)); ++count) {
            number = 10 * number + static_cast<int>(*digit);
        }
        return count >= fewest ? number : -1;
    }

    /// A decimal point and its digits, or else nothing.
    double take_fraction() {
        double fraction = 0;
        double scale = 1;
        if (take_one_of(".,")) {
            while (const std::optional<std::size_t> digit = take_one_of(digits)) {
                fraction += static_cast<double>(*digit) / (scale *= 10);
            }
        }
        return fraction;
    }

private:
    static constexpr std::string_view digits = "0123456789";

    std::string_view rest_;
};

std::optional<milliseconds> parse_age(TimeScanner text) {
    constexpr std::array<double, 5> seconds_of_units{1, 60, 3600, 86'400, 604'800};
    constexpr double longest_age = 1e11;
    double seconds = 0;
    do {
        const int whole = text.take_number(1, 9);
        const double fraction = text.take_fraction();
        const std::optional<std::size_t> unit = text.take_one_of("smhdw");
        if (whole < 0 || !unit) {
            return std::nullopt;
        }
        seconds += (whole + fraction) * seconds_of_units[*unit];
    } while (!text.is_done());
    return milliseconds(std::llround(1000 * std::min(seconds, longest_age)));
}

std::optional<std::chrono::sys_days> parse_date(TimeScanner& text) {
    const int year = text.take_number(4, 4);
    const int month = text.take_one_of("-") ? text.take_number(2, 2) : -1;
    const int day = text.take_one_of("-") ? text.take_number(2, 2) : -1;
    const std::chrono::year_month_day date = std::chrono::year(year) / month / day;
    return std::min({year, month, day}) >= 0 && date.ok() ? std::optional(std::chrono::sys_days(date)) : std::nullopt;
}

std::optional<milliseconds> parse_time_of_day(TimeScanner& text) {
    const int hour = text.take_number(2, 2);
    const int minute = text.take_one_of(":") ? text.take_number(2, 2) : -1;
    const int second = text.take_one_of(":") ? text.take_number(2, 2) : 0;
    // The margin keeps a whole number of milliseconds from being rounded down.
    const auto rest = static_cast<int>(1000 * text.take_fraction() + 1e-7);
    const bool is_sound = std::min({hour, minute, second}) >= 0 && hour < 24 && minute < 60 && second <= 60;
    return is_sound ? std::optional(milliseconds(1000 * (3600 * hour + 60 * minute + second) + rest)) : std::nullopt;
}

std::optional<milliseconds> parse_offset(TimeScanner& text) {
    const std::optional<std::size_t> sign = text.take_one_of("Zz") ? std::nullopt : text.take_one_of("+-");
    if (!sign) {
        return milliseconds(0);
    }
    const int hours = text.take_number(2, 2);
    const int minutes = text.take_one_of(":") || !text.is_done() ? text.take_number(2, 2) : 0;
    const milliseconds offset = std::chrono::minutes((*sign == 0 ? 1 : -1) * (60 * hours + minutes));
    return std::min(hours, minutes) >= 0 && hours < 24 && minutes < 60 ? std::optional(offset) : std::nullopt;
}

}  // namespace

std::optional<Timestamp> parse_time(std::string_view text, Timestamp now) {
    TimeScanner rest(text);
    if (const std::optional<milliseconds> age = parse_age(rest)) {
        return now - *age;
    }
    const std::optional<std::chrono::sys_days> date = parse_date(rest);
    const std::optional<milliseconds> time = rest.take_one_of("Tt ") ? parse_time_of_day(rest) : milliseconds(0);
    const std::optional<milliseconds> offset = parse_offset(rest);
    return date && time && offset && rest.is_done() ? std::optional(*date + *time - *offset) : std::nullopt;
}

std::string format_time(Timestamp time) {
    const auto day = std::chrono::floor<std::chrono::days>(time);
    const std::chrono::year_month_day date(day);
    const auto rest = static_cast<int>((time - day).count());
    std::array<char, 64> text{};
    std::snprintf(text.data(), text.size(), "%04d-%02u-%02uT%02d:%02d:%02d.%03dZ", static_cast<int>(date.year()),
                  static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()), rest / 3'600'000,
                  rest / 60'000 % 60, rest / 1000 % 60, rest % 1000);
    return text.data();
}

}  // namespace trowel
