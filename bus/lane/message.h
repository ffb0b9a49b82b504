#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "inputbus/core/payload.h"

namespace inputbus::detail {

// What lies in a lane: 48 plain bytes, so that moving one runs no user code.
struct Message {
  enum class Kind : std::uint8_t {
    // These take a place in the lane.
    Custom,       // head: InternedName*. body: the payload.
    Task,         // head: void (*)(void*). body: the function, as a payload.
    Input,        // head: Timestamp. body: RawInput.
    MergedInput,  // body: MergeCell*.
    // These need no room.
    Open,
    Cancel,  // head: CancelReason.
    Close,
    Probe,  // head: the Timestamp of the post that follows.
  };

  static constexpr std::uint8_t kKindMask = 0x07;
  static constexpr std::uint8_t kNameIsText = 0x08;  // head is a StoredName* instead.
  static constexpr std::uint8_t kPayloadIsAway =
      0x10;  // The payload's bytes are a pointer into the lane's arena.
  static constexpr std::uint8_t kIsPress = 0x20;
  static constexpr std::uint8_t kIsMove = 0x40;  // Moves the fingers or the cursor, and changes nothing else.
  static constexpr int kTicketShift = 8;

  template <class T>
  static constexpr bool kFitsInline = std::is_trivially_copyable_v<T> && sizeof(T) <= 24 && alignof(T) <= 8;

  Message() = default;
  explicit Message(Kind kind) : stamp(static_cast<std::uint8_t>(kind)), head{}, body{} {}

  std::uint64_t ticket() const { return stamp >> kTicketShift; }
  Kind kind() const { return static_cast<Kind>(stamp & kKindMask); }
  bool has(std::uint8_t flag) const { return (stamp & flag) != 0; }
  bool takesPlace() const { return kind() <= Kind::MergedInput; }

  template <class T>
  void setHead(const T& value) {
    write<0>(head, value);
  }
  template <class T>
  T getHead() const {
    return read<T, 0>(head);
  }
  template <class T>
  void setBody(const T& value) {
    write<0>(body, value);
  }
  template <class T>
  T getBody() const {
    return read<T, 0>(body);
  }

  template <class T>
  void setInlinePayload(const T& value) {
    write<0>(body, &kPayloadType<T>);
    write<kPayloadOffset>(body, value);
  }
  void setAwayPayload(PayloadRef payload) {
    stamp |= kPayloadIsAway;
    write<0>(body, payload.type);
    write<kPayloadOffset>(body, payload.object);
  }
  PayloadRef payload() {
    return {read<const PayloadType*, 0>(body),
            has(kPayloadIsAway) ? read<void*, kPayloadOffset>(body) : &body[kPayloadOffset]};
  }

  std::uint64_t stamp;  // The ticket, above the flags and the kind.
  std::array<std::byte, 8> head;
  std::array<std::byte, 32> body;

 private:
  static constexpr std::size_t kPayloadOffset = 8;

  // NOLINTBEGIN(bugprone-sizeof-expression): T is often a pointer, and meant to be.
  template <std::size_t Offset, std::size_t Size, class T>
  static void write(std::array<std::byte, Size>& bytes, const T& value) {
    static_assert(std::is_trivially_copyable_v<T> && Offset + sizeof(T) <= Size);
    if constexpr (!std::is_empty_v<T>) std::memcpy(&bytes[Offset], std::addressof(value), sizeof(T));
  }

  template <class T, std::size_t Offset, std::size_t Size>
  static T read(const std::array<std::byte, Size>& bytes) {
    T value{};
    std::memcpy(static_cast<void*>(&value), &bytes[Offset], sizeof(T));
    return value;
  }
  // NOLINTEND(bugprone-sizeof-expression)
};

static_assert(sizeof(Message) == 48 && std::is_trivial_v<Message>);

// A name that was posted as a string. Its characters follow it.
struct StoredName {
  std::size_t size;

  const char* text() const { return reinterpret_cast<const char*>(this + 1); }
};

// Destroys what a message owns: its payload, and its share of the arena.
void destroyContents(Message& message) noexcept;

}  // namespace inputbus::detail
