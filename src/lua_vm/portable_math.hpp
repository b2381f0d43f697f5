#pragma once

// The C library's versions of these differ in their last bits between platforms, and a page must reach the room's
// verdict. These use only arithmetic that IEEE 754 makes exact, and are right to about 15 digits.
namespace trowel::lua::portable {

[[nodiscard]] double sin(double angle);
[[nodiscard]] double cos(double angle);
[[nodiscard]] double atan2(double y, double x);
[[nodiscard]] double exp(double power);
[[nodiscard]] double log(double number);
/// Exact where the number is a whole power of the base.
[[nodiscard]] double log(double number, double base);
/// Exact where the exponent is whole and a double can hold the result.
[[nodiscard]] double pow(double base, double exponent);

}  // namespace trowel::lua::portable
