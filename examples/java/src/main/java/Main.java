import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import dev.openfeature.contrib.providers.ofrep.OfrepProvider;
import dev.openfeature.contrib.providers.ofrep.OfrepProviderOptions;
import dev.openfeature.sdk.MutableContext;
import dev.openfeature.sdk.OpenFeatureAPI;
import dev.openfeature.sdk.Value;
import java.util.stream.Stream;

public class Main {
  public static void main(String[] args) {
    var options = OfrepProviderOptions.builder()
        .baseUrl("API_URL/environments/ENVIRONMENT_ID")
        .headers(ImmutableMap.of("X-API-Key", ImmutableList.of("API_KEY")))
        .build();
    var api = OpenFeatureAPI.getInstance();
    api.setProviderAndWait(OfrepProvider.constructProvider(options));
    var client = api.getClient();

    Stream<String> tags = Stream.of("TAG");
    var user = new MutableContext("user-42")
        .add("tags", tags.map(Value::new).toList());
    boolean enabled = client.getBooleanValue("FLAG_KEY", false, user);
    System.out.println(enabled ? "on" : "off");

    api.shutdown();
  }
}
