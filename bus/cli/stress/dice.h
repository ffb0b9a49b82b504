#pragma once

#include <cstdint>
#include <random>

namespace inputbus::stress {

// Seeded choices, for one thread.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : _engine(seed) {}

  std::uint64_t nextSeed() { return _engine(); }
  int below(std::size_t limit) { return static_cast<int>(_engine() % limit); }
  bool oneIn(std::size_t chances) { return below(chances) == 0; }
  float coordinate() { return static_cast<float>(below(1000)); }

 private:
  std::mt19937_64 _engine;
};

}  // namespace inputbus::stress
