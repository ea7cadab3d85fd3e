// go get github.com/open-feature/go-sdk github.com/open-feature/go-sdk-contrib/providers/ofrep

package main

import (
	"context"
	"fmt"
	"log"

	"github.com/open-feature/go-sdk-contrib/providers/ofrep"
	"github.com/open-feature/go-sdk/openfeature"
)

func main() {
	provider := ofrep.NewProvider(
		"API_URL/environments/ENVIRONMENT_ID",
		ofrep.WithApiKeyAuth("API_KEY"),
	)
	if err := openfeature.SetProviderAndWait(provider); err != nil {
		log.Fatal(err)
	}
	client := openfeature.NewDefaultClient()

	user := openfeature.NewEvaluationContext("user-42", map[string]any{
		"tags": []string{"TAG"},
	})
	if client.Boolean(context.Background(), "FLAG_KEY", false, user) {
		fmt.Println("on")
	} else {
		fmt.Println("off")
	}
}
