package dev.windrow.engine;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.jdk.javaapi.OptionConverters;

/** Conversions to and from Scala's collections. */
final class Scala {
  private Scala() {}

  static <T> List<T> list(scala.collection.Seq<T> values) {
    return CollectionConverters.asJava(values);
  }

  static <K, V> Map<K, V> map(scala.collection.Map<K, V> values) {
    return CollectionConverters.asJava(values);
  }

  static <T> Optional<T> optional(Option<T> value) {
    return OptionConverters.toJava(value);
  }

  static <T> Seq<T> toSeq(List<T> values) {
    return CollectionConverters.asScala(values).toSeq();
  }

  static <K, V> scala.collection.immutable.Map<K, V> toMap(Map<K, V> values) {
    return scala.collection.immutable.Map.from(CollectionConverters.asScala(values));
  }
}
