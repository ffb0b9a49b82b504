-- Points, sizes, rectangles and colours are plain tables.
do
  local function point(x, y) return { x = x, y = y } end

  function cc.p(x, y)
    if type(x) == "table" then return point(x.x, x.y) end
    return point(x, y)
  end
  function cc.size(width, height) return { width = width, height = height } end
  function cc.rect(x, y, width, height) return { x = x, y = y, width = width, height = height } end
  function cc.c3b(r, g, b) return { r = r, g = g, b = b } end
  function cc.c4b(r, g, b, a) return { r = r, g = g, b = b, a = a } end
  cc.vec2, cc.c4f = cc.p, cc.c4b

  function cc.pAdd(a, b) return point(a.x + b.x, a.y + b.y) end
  function cc.pSub(a, b) return point(a.x - b.x, a.y - b.y) end
  function cc.pMul(a, factor) return point(a.x * factor, a.y * factor) end
  function cc.pMidpoint(a, b) return point((a.x + b.x) / 2, (a.y + b.y) / 2) end
  function cc.pDot(a, b) return a.x * b.x + a.y * b.y end
  function cc.pCross(a, b) return a.x * b.y - a.y * b.x end
  function cc.pLengthSQ(a) return cc.pDot(a, a) end
  function cc.pGetLength(a) return math.sqrt(cc.pLengthSQ(a)) end
  function cc.pDistanceSQ(a, b) return cc.pLengthSQ(cc.pSub(a, b)) end
  function cc.pGetDistance(a, b) return math.sqrt(cc.pDistanceSQ(a, b)) end
  function cc.pToAngleSelf(a) return math.atan(a.y, a.x) end
  function cc.pGetAngle(a, b) return math.atan(cc.pCross(a, b), cc.pDot(a, b)) end
  function cc.pNormalize(a)
    local length = cc.pGetLength(a)
    return length > 0 and point(a.x / length, a.y / length) or point(1, 0)
  end

  for axis, extent in pairs { x = "width", y = "height" } do
    for name, share in pairs { Min = 0, Mid = 0.5, Max = 1 } do
      cc["rectGet" .. name .. axis:upper()] = function(rect) return rect[axis] + rect[extent] * share end
    end
  end

  function cc.rectIntersectsRect(a, b)
    return a.x <= b.x + b.width and b.x <= a.x + a.width and a.y <= b.y + b.height and b.y <= a.y + a.height
  end
  function cc.rectContainsPoint(rect, at) return cc.rectIntersectsRect(rect, cc.rect(at.x, at.y, 0, 0)) end
  function cc.rectEqualToRect(a, b)
    return a.x == b.x and a.y == b.y and a.width == b.width and a.height == b.height
  end
end
