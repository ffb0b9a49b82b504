#include "core/scene/transform.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <utility>

namespace inputbus::detail {
namespace {

// The cosine and sine of a clockwise turn. Exact at right angles, so that a turned node's edges stay sharp.
std::pair<double, double> turnOf(float degrees) {
  if (degrees == 0) return {1, 0};
  const double angle = -degrees * std::numbers::pi / 180;
  if (std::fmod(degrees, 90.0F) == 0) return {std::round(std::cos(angle)), std::round(std::sin(angle))};
  return {std::cos(angle), std::sin(angle)};
}

}  // namespace

Transform Transform::of(Vec2 scale, float degrees, Vec2 offset) {
  const auto [cosine, sine] = turnOf(degrees);
  return {cosine * scale.x, sine * scale.x, -sine * scale.y, cosine * scale.y, offset.x, offset.y};
}

Transform Transform::operator*(const Transform& inner) const {
  return {a * inner.a + c * inner.b, b * inner.a + d * inner.b,        a * inner.c + c * inner.d,
          b * inner.c + d * inner.d, a * inner.tx + c * inner.ty + tx, b * inner.tx + d * inner.ty + ty};
}

Transform Transform::inverse() const {
  const double determinant = a * d - b * c;
  const double factor = determinant == 0 ? std::numeric_limits<double>::quiet_NaN() : 1 / determinant;
  return Transform{d * factor, -b * factor, -c * factor, a * factor} * Transform{.tx = -tx, .ty = -ty};
}

Vec2 Transform::apply(Vec2 point) const {
  return {static_cast<float>(a * point.x + c * point.y + tx),
          static_cast<float>(b * point.x + d * point.y + ty)};
}

Rect Transform::boundsOf(Size content) const {
  const Vec2 p = apply({0, 0});
  const Vec2 q = apply({content.width, 0});
  const Vec2 r = apply({0, content.height});
  const Vec2 s = apply({content.width, content.height});
  const auto [left, right] = std::minmax({p.x, q.x, r.x, s.x});
  const auto [bottom, top] = std::minmax({p.y, q.y, r.y, s.y});
  return {left, bottom, right - left, top - bottom};
}

}  // namespace inputbus::detail
