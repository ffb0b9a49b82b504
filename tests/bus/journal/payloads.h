#pragma once

#include <cstdint>
#include <limits>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <tuple>

#include "inputbus/inputbus.h"

namespace inputbus::test {

// One of each type that a journal stores, and the values that JSON is apt to change.
inline auto awkwardPayloads() {
  using nlohmann::json;
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  const std::uint64_t large = (std::uint64_t{1} << 63) + 1;
  return std::tuple(3.0, -0.0, 1e300, 5e-324, kInfinity, std::numeric_limits<double>::quiet_NaN(), 1.25F,
                    0.1F, std::numeric_limits<float>::max(), -std::numeric_limits<float>::infinity(), 0.1L, 7,
                    7U, std::size_t{7}, std::int64_t{7}, INT64_MIN, large, 7LL, 7ULL, std::uint8_t{200},
                    std::int8_t{-7}, short{-7}, std::uint16_t{7}, true, '\xe9', u8'a', u'\u20ac',
                    U'\U0001F600', L'w', std::string("plain"), std::string("b:n:nan"),
                    std::string("a\0\xff\xc3 \xc3\xa9", 7), std::string_view("view\x80"), json(10.0),
                    json("text"), json(), json::array(),
                    json{{"price", 10.0}, {"ids", {large, -1, 1e20, json::object()}}},
                    json{{"k\xff", {"v\xfe", kInfinity, "n:nan", 10.0}}});
}

inline void printExactly(std::ostream& out, const nlohmann::json& tree) {
  out << tree.type_name() << (tree.is_number_float() ? " real " : " ");
  if (tree.is_structured()) {
    for (const auto& [key, item] : tree.items()) printExactly(out << key << '=', item);
  } else if (tree.is_number_float()) {
    out << tree.get<double>();
  } else {
    out << (tree.is_string() ? tree.get<std::string>() : tree.dump());
  }
}

// The type and the very value of a payload of one of those types.
inline std::string exactPayloadOf(const EventCustom& event) {
  std::ostringstream out;
  out << std::hexfloat;
  const auto print = [&]<class T>(const T& /*sample*/) {
    const T* value = event.getPayload<T>();
    if (value == nullptr) return false;
    out << typeid(T).name() << ' ';
    if constexpr (std::is_same_v<T, nlohmann::json>) {
      printExactly(out, *value);
    } else if constexpr (std::is_arithmetic_v<T>) {
      out << +*value;
    } else {
      out << *value << (event.getPayload<std::string_view>() != nullptr ? " as a view" : "");
    }
    return true;
  };
  static const auto kSamples = awkwardPayloads();
  std::apply([&](const auto&... samples) { (print(samples) || ...); }, kSamples);
  return out.str();
}

}  // namespace inputbus::test
