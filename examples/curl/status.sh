curl -H 'api-key: API_KEY' 'API_URL/flags/status/environment/ENVIRONMENT_ID/flag/FLAG_ID?tags=TAG'
