#pragma once

#include <cmath>

namespace inputbus {

// A point or an offset.
struct Vec2 {
  float x = 0;
  float y = 0;

  static const Vec2 ZERO;

  constexpr Vec2() = default;
  constexpr Vec2(float xValue, float yValue) : x(xValue), y(yValue) {}

  constexpr Vec2 operator+(const Vec2& other) const { return {x + other.x, y + other.y}; }
  constexpr Vec2 operator-(const Vec2& other) const { return {x - other.x, y - other.y}; }
  constexpr Vec2 operator-() const { return {-x, -y}; }
  constexpr Vec2 operator*(float factor) const { return {x * factor, y * factor}; }
  constexpr Vec2 operator/(float divisor) const { return {x / divisor, y / divisor}; }
  constexpr Vec2& operator+=(const Vec2& other) { return *this = *this + other; }
  constexpr Vec2& operator-=(const Vec2& other) { return *this = *this - other; }
  constexpr Vec2& operator*=(float factor) { return *this = *this * factor; }
  constexpr Vec2& operator/=(float divisor) { return *this = *this / divisor; }
  constexpr bool operator==(const Vec2&) const = default;
  friend constexpr Vec2 operator*(float factor, const Vec2& vector) { return vector * factor; }

  float length() const { return std::hypot(x, y); }
  float distance(const Vec2& other) const { return (*this - other).length(); }
};

inline constexpr Vec2 Vec2::ZERO;

struct Size {
  float width = 0;
  float height = 0;

  static const Size ZERO;

  constexpr Size() = default;
  constexpr Size(float widthValue, float heightValue) : width(widthValue), height(heightValue) {}

  constexpr Size operator+(const Size& other) const { return {width + other.width, height + other.height}; }
  constexpr Size operator-(const Size& other) const { return {width - other.width, height - other.height}; }
  constexpr Size operator*(float factor) const { return {width * factor, height * factor}; }
  constexpr Size operator/(float divisor) const { return {width / divisor, height / divisor}; }
  constexpr bool operator==(const Size&) const = default;
};

inline constexpr Size Size::ZERO;

struct Rect {
  Vec2 origin;
  Size size;

  static const Rect ZERO;

  constexpr Rect() = default;
  constexpr Rect(float x, float y, float width, float height) : origin(x, y), size(width, height) {}
  constexpr Rect(const Vec2& corner, const Size& extent) : origin(corner), size(extent) {}

  constexpr float getMinX() const { return origin.x; }
  constexpr float getMidX() const { return origin.x + size.width / 2; }
  constexpr float getMaxX() const { return origin.x + size.width; }
  constexpr float getMinY() const { return origin.y; }
  constexpr float getMidY() const { return origin.y + size.height / 2; }
  constexpr float getMaxY() const { return origin.y + size.height; }
  constexpr bool operator==(const Rect&) const = default;

  // The edges count as inside.
  constexpr bool containsPoint(const Vec2& point) const {
    return point.x >= getMinX() && point.x <= getMaxX() && point.y >= getMinY() && point.y <= getMaxY();
  }
};

inline constexpr Rect Rect::ZERO;

}  // namespace inputbus
