#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "inputbus/core/base/borrowed.h"
#include "inputbus/core/events/geometry.h"

namespace inputbus {

class EventDispatcher;
class Node;
class Scene;
class Touch;

namespace detail {

template <class Host>
class HostHandle;
class SceneHost;
struct Registration;

// The part of a node that the scene graph and the dispatcher keep up to date.
struct NodeLinks {
  static constexpr std::size_t kNotDirty = SIZE_MAX;

  std::shared_ptr<HostHandle<SceneHost>> home;  // The dispatcher of its scene, its listeners or its focus.
  Registration* firstListener = nullptr;        // A list, newest first.
  std::uint64_t arrival = 0;                    // Orders the siblings of one local Z.
  std::uint64_t firstArrival = 0;               // As of addChild. Orders the cameras of one depth.
  std::size_t drawRank = 0;                     // Valid while DrawingOrder has the whole scene ranked.
  std::size_t dirtyIndex = kNotDirty;           // Its place in DrawingOrder's list of reordered nodes.
  std::size_t indexInParent = 0;
  bool isRunning = false;
  bool isInScene = false;   // Differs from isRunning only when onEnter() was called by hand.
  bool hasEntered = false;  // Whether onEnter() is the last of the two hooks that it got.
  bool isInHook = false;
  bool hasFocus = false;
  bool isCamera = false;
  bool fillsView = false;
};

// Stands for an EventDispatcher*. It is looked up at each use, so that building a node touches no director.
class DispatcherOfNode {
 public:
  explicit DispatcherOfNode(const Node* node) : _node(node) {}

  EventDispatcher* operator->() const;
  operator EventDispatcher*() const { return operator->(); }  // NOLINT(google-explicit-constructor)

 private:
  const Node* _node;
};

}  // namespace detail

// A place in the scene graph, which gives its listeners their order, their area and their lifetime. It draws
// nothing. A parent owns its children.
//
// A node that is not running and has neither listeners nor the focus may be used on any one thread at a time.
// Any other belongs to the dispatch thread and must die there; changing it elsewhere throws std::logic_error.
class Node : public std::enable_shared_from_this<Node> {
 public:
  static constexpr int INVALID_TAG = -1;

  static std::shared_ptr<Node> create();
  Node() = default;
  Node(const Node&) = delete;
  Node& operator=(const Node&) = delete;

  // Removes its listeners, and calls none.
  virtual ~Node();

  // For CREATE_FUNC, which calls it on a new node.
  virtual bool init() { return true; }

  // Throws std::invalid_argument for null, a running scene, a node that has a parent, or an ancestor of this.
  void addChild(std::shared_ptr<Node> child);
  void addChild(std::shared_ptr<Node> child, int localZOrder);
  void addChild(std::shared_ptr<Node> child, int localZOrder, int tag);
  void addChild(std::shared_ptr<Node> child, int localZOrder, std::string name);

  // These destroy a child that nobody else holds. A node that is no child of this one is left alone.
  void removeChild(Borrowed<Node> child);
  void removeFromParent();
  virtual void removeAllChildren();

  // Sets a child's local Z, and makes it the last to arrive even if the Z is the same.
  void reorderChild(Borrowed<Node> child, int localZOrder);

  Node* getParent() const { return _parent; }
  Scene* getScene();

  // In drawing order. Valid until the children change.
  const std::vector<std::shared_ptr<Node>>& getChildren() const;
  std::size_t getChildrenCount() const { return _children.size() - _vacancies; }
  Node* getChildByName(std::string_view name) const;
  Node* getChildByTag(int tag) const;

  void setLocalZOrder(int localZOrder);
  int getLocalZOrder() const { return _localZOrder; }

  // Throws std::invalid_argument for NaN.
  void setGlobalZOrder(float globalZOrder);
  float getGlobalZOrder() const { return _globalZOrder; }

  virtual void setVisible(bool visible);
  bool isVisible() const { return _isVisible; }

  // For a PIN pad. Input that lands in its subtree, the subtree's listeners, and whatever those raise or post
  // reach no observer, guest, journal or log. docs/journal.md has the rules.
  void setPrivate(bool isPrivate);
  bool isPrivate() const { return _isPrivate; }

  // Where the anchor point lies in the parent's space. Y is up.
  void setPosition(const Vec2& position);
  void setPosition(float x, float y) { setPosition({x, y}); }
  void setPositionX(float x) { setPosition(x, _position.y); }
  void setPositionY(float y) { setPosition(_position.x, y); }
  const Vec2& getPosition() const { return _position; }
  float getPositionX() const { return _position.x; }
  float getPositionY() const { return _position.y; }

  void setScale(float scaleX, float scaleY);
  void setScale(float scale) { setScale(scale, scale); }
  void setScaleX(float scaleX) { setScale(scaleX, _scale.y); }
  void setScaleY(float scaleY) { setScale(_scale.x, scaleY); }
  float getScale() const { return _scale.x; }
  float getScaleX() const { return _scale.x; }
  float getScaleY() const { return _scale.y; }

  // In degrees, clockwise.
  void setRotation(float degrees);
  float getRotation() const { return _rotation; }

  // The centre of scaling and rotation, as a fraction of the content size. It starts at 0, 0.
  void setAnchorPoint(const Vec2& point);
  const Vec2& getAnchorPoint() const { return _anchorPoint; }

  // The position is then that of the bottom left corner, as it is for a Scene and a Layer.
  void setIgnoreAnchorPointForPosition(bool ignore);
  bool isIgnoreAnchorPointForPosition() const { return _ignoresAnchorPoint; }

  void setContentSize(const Size& size);
  const Size& getContentSize() const { return _contentSize; }

  // The upright box around the content, in the parent's space.
  Rect getBoundingBox() const;

  // Node space has its origin at the content's bottom left. Under a scale of 0 no point converts to a finite
  // one.
  Vec2 convertToNodeSpace(const Vec2& worldPoint) const;
  Vec2 convertToWorldSpace(const Vec2& nodePoint) const;
  Vec2 convertTouchToNodeSpace(const Touch* touch) const;

  void setName(std::string name);
  const std::string& getName() const { return _name; }
  void setTag(int tag);
  int getTag() const { return _tag; }

  // The flags of the cameras that see it. A child that is added later keeps its own mask.
  void setCameraMask(unsigned short mask, bool applyToChildren = true);
  unsigned short getCameraMask() const { return _cameraMask; }

  // Called once a whole subtree has entered or left the running scene, parents before children.
  // An override calls its base class's.
  virtual void onEnter();
  virtual void onExit();
  bool isRunning() const { return _links.isRunning; }

  // See EventDispatcher::setFocus.
  void requestFocus();
  bool isFocused() const { return _links.hasFocus; }

  // The dispatcher that it last had a scene or listeners in; until then, the default director's.
  EventDispatcher* getEventDispatcher() const;

 protected:
  // Throws std::logic_error if the node belongs to the dispatch thread and this is another.
  void requireDispatchThread(const char* call) const;

  // For Scene and Layer: until it is set, the content size is the view's, as of construction and of each
  // entry.
  void fillView();

  void removeAllChildrenBut(const Node* kept);

  const detail::DispatcherOfNode _eventDispatcher{this};

 private:
  friend detail::NodeLinks& linksOf(Node& node) { return node._links; }
  friend const detail::NodeLinks& linksOf(const Node& node) { return node._links; }
  // In no particular order, and with nulls where children were removed.
  friend const std::vector<std::shared_ptr<Node>>& childSlotsOf(const Node& node) { return node._children; }

  virtual Scene* asScene() { return nullptr; }
  detail::SceneHost& getHost() const;
  void checkNewChild(Node* child) const;
  void link(std::shared_ptr<Node> child);
  void renewArrival(Node& child);
  void closeVacancies() const;

  Node* _parent = nullptr;
  unsigned short _cameraMask = 1;
  bool _isVisible = true;
  bool _isPrivate = false;
  bool _ignoresAnchorPoint = false;
  int _localZOrder = 0;
  float _globalZOrder = 0;
  detail::NodeLinks _links;

  // A removal leaves a null and a change of Z a flag, so that both cost O(1). getChildren() tidies up.
  mutable std::vector<std::shared_ptr<Node>> _children;
  mutable std::size_t _vacancies = 0;
  mutable bool _areChildrenSorted = true;

  Vec2 _position;
  Vec2 _scale{1, 1};
  Vec2 _anchorPoint;
  Size _contentSize;
  float _rotation = 0;
  int _tag = INVALID_TAG;
  std::string _name;
};

inline EventDispatcher* detail::DispatcherOfNode::operator->() const { return _node->getEventDispatcher(); }

}  // namespace inputbus
