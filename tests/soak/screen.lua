-- A screen that makes and drops nodes and listeners at each tap, and counts the events "n".

local director = cc.Director:getInstance()
local dispatcher = director:getEventDispatcher()
local scene = cc.Scene:create()

local function onTap(node, action)
  local listener = cc.EventListenerTouchOneByOne:create()
  listener:setSwallowTouches(true)
  listener:registerScriptHandler(function() return true end, cc.Handler.EVENT_TOUCH_BEGAN)
  listener:registerScriptHandler(action, cc.Handler.EVENT_TOUCH_ENDED)
  dispatcher:addEventListenerWithSceneGraphPriority(listener, node)
end

onTap(scene, function()
  local dialog = cc.Layer:create()
  onTap(dialog, function() dialog:removeFromParent() end)
  scene:addChild(dialog)
end)
director:runWithScene(scene)

local heard = 0
dispatcher:addCustomEventListener("n", function(event)
  heard = heard + 1
  dispatcher:dispatchCustomEvent("seen", { id = event:getPayload().id })
end)
dispatcher:addCustomEventListener("tally", function() print("the script heard " .. heard) end)
