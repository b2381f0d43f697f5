#include "lua_vm/portable_math.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace trowel::lua::portable {
namespace {

using std::numbers::pi;

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

// Each constant in two parts. The first is short enough that multiplying it by a whole number is exact.
constexpr double quarter_turn_high = 1.57079632673412561417;
constexpr double quarter_turn_low = 6.07710050650619224932e-11;
constexpr double ln2_high = 6.93147180369123816490e-01;  // NOLINT(modernize-use-std-numbers)
constexpr double ln2_low = 1.90821492927058770002e-10;

/// 1 - x²/(n(n+1)) (1 - x²/((n+2)(n+3)) (...)), from n = `first`: the Taylor series of cos x, or of sin x over x.
double alternating_series(double x, int first) {
    double sum = 1;
    for (int n = first + 18; n >= first; n -= 2) {
        sum = 1 - sum * x * x / (n * (n + 1));
    }
    return sum;
}

/// x + x³/3 + x⁵/5 + ..., where `square` stands for x². It is atanh x, or with a negative square atan x.
double odd_series(double x, double square) {
    double sum = 0;
    for (int n = 45; n >= 1; n -= 2) {
        sum = 1.0 / n + square * sum;
    }
    return x * sum;
}

/// The sine of the angle plus that many quarter turns.
double turned_sine(double angle, int quarter_turns) {
    if (!std::isfinite(angle)) {
        return not_a_number;
    }
    angle = std::abs(angle) > 1e6 ? std::fmod(angle, 2 * pi) : angle;
    const double quarters = std::round(angle / (pi / 2));
    const double rest = angle - quarters * quarter_turn_high - quarters * quarter_turn_low;
    const unsigned quadrant = static_cast<unsigned>(static_cast<int>(quarters) + quarter_turns) % 4;
    const double value = quadrant % 2 == 0 ? rest * alternating_series(rest, 2) : alternating_series(rest, 1);
    return quadrant < 2 ? value : -value;
}

/// For a slope from 0 to 1.
double shallow_angle(double slope) {
    const bool is_steep = slope > std::numbers::sqrt2 - 1;
    const double rest = is_steep ? (slope - 1) / (slope + 1) : slope;
    return (is_steep ? pi / 4 : 0) + odd_series(rest, -rest * rest);
}

double whole_power(double base, unsigned exponent) {
    double result = 1;
    for (; exponent > 0; exponent /= 2, base *= base) {
        result *= exponent % 2 == 1 ? base : 1;
    }
    return result;
}

}  // namespace

double sin(double angle) {
    return turned_sine(angle, 0);
}

double cos(double angle) {
    return turned_sine(angle, 1);
}

double atan2(double y, double x) {
    if (std::isnan(x) || std::isnan(y)) {
        return not_a_number;
    }
    const double rise = std::abs(y);
    const double run = std::abs(x);
    double angle = rise == 0 ? 0 : pi / 4;
    if (rise != run) {
        angle = rise < run ? shallow_angle(rise / run) : pi / 2 - shallow_angle(run / rise);
    }
    return std::copysign(std::signbit(x) ? pi - angle : angle, y);
}

double exp(double power) {
    if (std::isnan(power)) {
        return not_a_number;
    }
    power = std::clamp(power, -800.0, 800.0);
    const double doublings = std::round(power / std::numbers::ln2);
    const double rest = power - doublings * ln2_high - doublings * ln2_low;
    double sum = 1;
    for (int n = 16; n >= 1; --n) {
        sum = 1 + sum * rest / n;
    }
    return std::ldexp(sum, static_cast<int>(doublings));
}

double log(double number) {
    if (number == 0 || number == infinity) {
        return number == 0 ? -infinity : infinity;
    }
    if (std::isnan(number) || number < 0) {
        return not_a_number;
    }
    int doublings = 0;
    double rest = std::frexp(number, &doublings);
    if (rest < 1 / std::numbers::sqrt2) {
        rest *= 2;
        --doublings;
    }
    const double ratio = (rest - 1) / (rest + 1);
    return doublings * ln2_high + (2 * odd_series(ratio, ratio * ratio) + doublings * ln2_low);
}

double log(double number, double base) {
    const double power = log(number) / log(base);
    return pow(base, std::round(power)) == number ? std::round(power) : power;
}

double pow(double base, double exponent) {
    const bool is_whole = std::trunc(exponent) == exponent;
    if (is_whole && std::abs(exponent) <= 1023) {
        const double power = whole_power(base, static_cast<unsigned>(std::abs(exponent)));
        return exponent < 0 ? 1 / power : power;
    }
    if (exponent == 0.5 && base >= 0) {
        return std::sqrt(base);
    }
    if (base < 0 && !is_whole) {
        return not_a_number;
    }
    const double size = std::abs(base) == 1 ? 1 : exp(exponent * log(std::abs(base)));
    return base < 0 && std::abs(std::fmod(exponent, 2)) == 1 ? -size : size;
}

}  // namespace trowel::lua::portable
