<#-- What yields or takes a vector is spelled out at each use, and is no Java helper. The JIT compiler may decline to
     inline a helper, at a call that was rare or in a method that has grown large, and every vector is then boxed. -->
<#function load address position>
<#return "${V}.fromMemorySegment(SPECIES, Native.ALL, offset(${address}, ${position}), VectorShapes.ORDER)">
</#function>
<#function into address position>
<#return "intoMemorySegment(Native.ALL, offset(${address}, ${position}), VectorShapes.ORDER)">
</#function>
<#function broadcast value>
<#return "${V}.broadcast(SPECIES, ${value})">
</#function>
<#-- The lanes whose bits are set. `VectorMask.fromLong` has no instructions on NEON. -->
<#function mask bits>
<#return "${broadcast(bits)}.and(LANE_BITS).compare(EQ, LANE_BITS)">
</#function>

<#-- The first lanes of one vector and the others of another, with no mask, which SSE lacks. -->
<#function before count first rest>
<#return "${rest}.lanewise(XOR, ${first}.lanewise(XOR, ${rest}).and(INDEXES.sub(${count}).lanewise(ASHR, -1)))">
</#function>
