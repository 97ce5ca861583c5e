package dev.arrayfuse.internal.spark.translate;

import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.jspecify.annotations.Nullable;

/// Which function of our table each of Catalyst's expressions is.
final class FunctionNames {
  private static final String PACKAGE = Expression.class.getPackageName() + ".";

  /// `Class=function`, where the expression's children are the function's arguments unless [Calls]
  /// or [HigherOrderCalls] says otherwise.
  static final Map<String, String> BY_CLASS =
      parse(
          PACKAGE,
          """
          Add=+ Subtract=- Multiply=* Divide=/ IntegralDivide=div Remainder=% Pmod=pmod
          UnaryMinus=negative Abs=abs Signum=signum Floor=floor Ceil=ceil RoundFloor=floor
          RoundCeil=ceil Round=round BRound=bround Rint=rint Factorial=factorial

          Sqrt=sqrt Cbrt=cbrt Exp=exp Expm1=expm1 Pow=pow Log=ln Logarithm=log Log2=log2 Log10=log10
          Log1p=log1p Sin=sin Cos=cos Tan=tan Cot=cot Sec=sec Csc=csc Asin=asin Acos=acos Atan=atan
          Atan2=atan2 Sinh=sinh Cosh=cosh Tanh=tanh Asinh=asinh Acosh=acosh Atanh=atanh Hypot=hypot
          ToDegrees=degrees ToRadians=radians Pi=pi EulerNumber=e

          BitwiseAnd=& BitwiseOr=| BitwiseXor=^ BitwiseNot=~ BitwiseCount=bit_count
          ShiftLeft=shiftleft ShiftRight=shiftright ShiftRightUnsigned=shiftrightunsigned
          Murmur3Hash=hash XxHash64=xxhash64

          EqualTo== EqualNullSafe=<=> LessThan=< LessThanOrEqual=<= GreaterThan=>
          GreaterThanOrEqual=>= Greatest=greatest Least=least In=in InSet=in And=and Or=or Not=not
          IsNull=isnull IsNotNull=isnotnull IsNaN=isnan If=if Coalesce=coalesce NaNvl=nanvl

          ArrayTransform=transform ArrayFilter=filter ArrayExists=exists ArrayForAll=forall
          ArrayAggregate=aggregate ArraySort=array_sort ZipWith=zip_with MapFilter=map_filter
          TransformKeys=transform_keys TransformValues=transform_values MapZipWith=map_zip_with

          CreateArray=array Size=size ElementAt=element_at ArrayContains=array_contains
          ArrayMin=array_min ArrayMax=array_max ArrayPosition=array_position ArrayInsert=array_insert
          ArrayRemove=array_remove ArrayRepeat=array_repeat Sequence=sequence
          ArrayDistinct=array_distinct ArrayUnion=array_union ArrayIntersect=array_intersect
          ArrayExcept=array_except ArraysOverlap=arrays_overlap ArraysZip=arrays_zip Concat=concat
          Flatten=flatten ArrayJoin=array_join Slice=slice Reverse=reverse SortArray=sort_array

          CreateNamedStruct=named_struct CreateMap=map GetMapValue=element_at
          MapFromArrays=map_from_arrays MapFromEntries=map_from_entries MapConcat=map_concat
          StringToMap=str_to_map MapKeys=map_keys MapValues=map_values MapEntries=map_entries

          Length=length OctetLength=octet_length BitLength=bit_length Contains=contains
          StartsWith=startswith EndsWith=endswith StringInstr=instr StringInstrWithOccurrence=instr
          StringLocate=locate Ascii=ascii Chr=chr Substring=substring SubstringIndex=substring_index
          StringTrim=trim StringTrimLeft=ltrim StringTrimRight=rtrim Upper=upper Lower=lower
          InitCap=initcap ConcatWs=concat_ws StringLPad=lpad StringRPad=rpad StringRepeat=repeat
          StringSpace=space StringReplace=replace StringTranslate=translate Like=like RLike=rlike
          RegExpExtract=regexp_extract RegExpExtractAll=regexp_extract_all
          RegExpReplace=regexp_replace StringSplit=split

          Year=year Quarter=quarter Month=month WeekOfYear=weekofyear DayOfMonth=day
          DayOfWeek=dayofweek WeekDay=weekday DayOfYear=dayofyear Hour=hour Minute=minute Second=second
          DateAdd=date_add DateSub=date_sub DateDiff=datediff AddMonths=add_months LastDay=last_day
          NextDay=next_day TruncDate=trunc MakeDate=make_date TruncTimestamp=date_trunc
          MonthsBetween=months_between TimestampAdd=timestampadd TimestampDiff=timestampdiff
          FromUTCTimestamp=from_utc_timestamp ToUTCTimestamp=to_utc_timestamp UnixDate=unix_date
          DateFromUnixDate=date_from_unix_date UnixSeconds=unix_seconds UnixMillis=unix_millis
          UnixMicros=unix_micros SecondsToTimestamp=timestamp_seconds
          MillisToTimestamp=timestamp_millis MicrosToTimestamp=timestamp_micros
          DateFormatClass=date_format FromUnixTime=from_unixtime UnixTimestamp=unix_timestamp
          ToUnixTimestamp=to_unix_timestamp GetTimestamp=to_timestamp

          DateAddYMInterval=+ TimestampAddYMInterval=+ TimestampAddInterval=+ SubtractDates=-
          SubtractTimestamps=- MultiplyYMInterval=* MultiplyDTInterval=* DivideYMInterval=/
          DivideDTInterval=/
          """);

  /// `Class=field`, for the expressions that are an `extract` of their child.
  static final Map<String, String> FIELDS =
      parse(
          PACKAGE,
          """
          YearOfWeek=yearofweek SecondWithFraction=second ExtractANSIIntervalYears=year
          ExtractANSIIntervalMonths=month ExtractANSIIntervalDays=day ExtractANSIIntervalHours=hour
          ExtractANSIIntervalMinutes=minute ExtractANSIIntervalSeconds=second
          """);

  /// `Class.method=function`, for what Spark replaces with a call of a static method.
  static final Map<String, String> BY_METHOD =
      parse(
          "org.apache.spark.",
          """
          unsafe.types.ByteArray.lpad=lpad unsafe.types.ByteArray.rpad=rpad
          unsafe.array.ByteArrayMethods.contains=contains
          unsafe.array.ByteArrayMethods.startsWith=startswith
          unsafe.array.ByteArrayMethods.endsWith=endswith
          sql.catalyst.expressions.VectorFunctionImplUtils.vectorCosineSimilarity=vector_cosine_similarity
          sql.catalyst.expressions.VectorFunctionImplUtils.vectorInnerProduct=vector_inner_product
          sql.catalyst.expressions.VectorFunctionImplUtils.vectorL2Distance=vector_l2_distance
          sql.catalyst.expressions.VectorFunctionImplUtils.vectorNorm=vector_norm
          sql.catalyst.expressions.VectorFunctionImplUtils.vectorNormalize=vector_normalize
          """);

  private FunctionNames() {}

  static String of(Expression node) {
    String name =
        node instanceof StaticInvoke invoke
            ? BY_METHOD.get(invoke.staticObject().getName() + "." + invoke.functionName())
            : BY_CLASS.get(node.getClass().getName());
    if (name == null) {
      throw new Untranslatable("ArrayFuse does not have " + describe(node));
    }
    return name;
  }

  static @Nullable String field(Expression node) {
    return FIELDS.get(node.getClass().getName());
  }

  static String describe(Expression node) {
    return node instanceof StaticInvoke invoke
        ? invoke.staticObject().getSimpleName() + "." + invoke.functionName()
        : node.prettyName();
  }

  private static Map<String, String> parse(String prefix, String pairs) {
    Map<String, String> names = new HashMap<>();
    for (String pair : pairs.strip().split("\\s+", -1)) {
      String[] sides = pair.split("=", 2);
      names.put(prefix + sides[0], sides[1]);
    }
    return Map.copyOf(names);
  }
}
